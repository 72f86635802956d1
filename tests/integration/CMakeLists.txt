find_package(Threads REQUIRED)
sinew_add_test(integration
    SOURCES any_rig_test.cpp corpus_play_test.cpp dance_test.cpp locomotion_test.cpp rig_file_test.cpp sample_test.cpp
    LINK sinew::readers sinew::runtime sinew::physics sinew_allocation_counter Threads::Threads)

add_test(NAME integration.demo_runs COMMAND sinew_demo)
add_test(NAME integration.demo_fails_without_the_sample COMMAND sinew_demo "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(integration.demo_fails_without_the_sample PROPERTIES WILL_FAIL ON)

# The jump starts at 4 s, lands 0.72 s later, and gives way at its exit time of 0.82.
set(jump "4\\.00 s  body enters jump\n  4\\.72 s  body fires landing\n  4\\.82 s  body leaves jump")
add_test(NAME integration.state_machine_example COMMAND sinew_state_machine)
set_tests_properties(integration.state_machine_example PROPERTIES
    PASS_REGULAR_EXPRESSION "sample\\.pmx.*${jump}.*sample\\.glb.*${jump}.*sample\\.bbmodel.*${jump}")

add_test(NAME integration.rig_example COMMAND sinew_rig)
