sinew_add_test(hit_shapes
    SOURCES making_test.cpp queries_test.cpp
    LINK sinew::runtime sinew::blockbench sinew_allocation_counter)
sinew_add_test(ragdoll SOURCES falling_test.cpp ragdoll_test.cpp LINK sinew::readers sinew::runtime sinew::physics)

# She is up, then down, and then up again.
set(up "hip 0\\.[5-9][0-9] m high")
add_test(NAME ragdoll.example COMMAND sinew_ragdoll)
set_tests_properties(ragdoll.example PROPERTIES
    PASS_REGULAR_EXPRESSION "${up}.*4\\.50 s  ragdoll 1\\.00  hip 0\\.[0-3][0-9] m.*ragdoll 0\\.00  ${up}")
if(TARGET sinew_offscreen)
    add_test(NAME ragdoll.example_draws COMMAND sinew_ragdoll "${CMAKE_CURRENT_BINARY_DIR}/ragdoll.png")
    # Mesa keeps a few bytes to the end.
    set_tests_properties(ragdoll.example_draws PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
