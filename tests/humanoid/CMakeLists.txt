sinew_add_test(roles SOURCES roles_test.cpp LINK sinew::runtime)
sinew_add_test(retarget
    SOURCES retarget_files_test.cpp retarget_test.cpp
    LINK sinew::readers sinew::runtime sinew_allocation_counter)
