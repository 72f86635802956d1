sinew_add_program(sinew_ragdoll
    SOURCES main.cpp
    LINK sinew::readers sinew::runtime sinew::physics sinew_example_common)
target_compile_definitions(sinew_ragdoll PRIVATE SAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/examples/assets/")
