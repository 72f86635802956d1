find_package(Threads REQUIRED)
sinew_add_test(integration
    SOURCES any_rig_test.cpp arguments_test.cpp corpus_play_test.cpp dance_test.cpp locomotion_test.cpp
        rig_file_test.cpp sample_test.cpp
    LINK sinew::readers sinew::runtime sinew::physics sinew_allocation_counter Threads::Threads)
