sinew_add_test(blockbench
    SOURCES
        animation_test.cpp armature_test.cpp damage_test.cpp formula_test.cpp geometry_test.cpp keyframes_test.cpp
        bedrock_test.cpp molang_test.cpp project_test.cpp
    LINK sinew::blockbench sinew::io sinew::runtime sinew_allocation_counter)
sinew_add_test(java SOURCES java_test.cpp LINK sinew::readers sinew_zip_writer)
