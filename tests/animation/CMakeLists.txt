sinew_add_test(animation
    SOURCES layers_test.cpp machine_test.cpp properties_test.cpp root_motion_test.cpp time_test.cpp
    LINK sinew::runtime sinew_allocation_counter)
