sinew_add_test(assembly
    SOURCES bones_test.cpp rig_test.cpp surface_test.cpp
    LINK sinew::assembly)
