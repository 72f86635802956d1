sinew_add_test(ik
    SOURCES anchors_test.cpp feet_test.cpp solvers_test.cpp
    LINK sinew::physics sinew_allocation_counter)
