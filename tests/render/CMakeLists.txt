if(NOT TARGET sinew::render_gl OR NOT TARGET sinew::image)
    return()
endif()

sinew_add_test(render
    SOURCES command_test.cpp crowd_test.cpp renderer_test.cpp surface_test.cpp
    LINK sinew::render_gl sinew::image PkgConfig::sinew_epoxy)
target_compile_definitions(sinew_render_tests PRIVATE SINEW_PROGRAM="$<TARGET_FILE:sinew_cli>")
add_dependencies(sinew_render_tests sinew_cli)
