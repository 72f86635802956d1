if(TARGET sinew_crowd)
    add_test(NAME render.crowd_example COMMAND sinew_crowd)
    set_tests_properties(render.crowd_example PROPERTIES
        PASS_REGULAR_EXPRESSION "400 members in 3 batches: [0-9.]+ ms per update")
endif()

if(NOT TARGET sinew_offscreen)
    return()
endif()

sinew_add_test(render SOURCES command_test.cpp crowd_test.cpp renderer_test.cpp surface_test.cpp LINK sinew_offscreen)
target_compile_definitions(sinew_render_tests PRIVATE SINEW_PROGRAM="$<TARGET_FILE:sinew_cli>")
add_dependencies(sinew_render_tests sinew_cli)
