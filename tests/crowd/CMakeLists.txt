find_package(Threads REQUIRED)
sinew_add_test(crowd
    SOURCES crowd_test.cpp saving_work_test.cpp
    LINK sinew::physics sinew_allocation_counter Threads::Threads)
