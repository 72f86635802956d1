# What the releases' folders need of this build. Unlike them, this file may change.

sinew_check_needs("the compatibility tests" available
    sinew::assembly sinew::c sinew::gltf_export sinew::http sinew::image sinew::render_gl sinew::stage)
if(NOT available)
    return()
endif()

# The sinew program, and the command that gives the viewer a display of its own.
set(COMPAT_PROGRAM "$<TARGET_FILE:sinew_cli>")
find_program(SINEW_XVFB_RUN xvfb-run)
find_program(SINEW_XDOTOOL xdotool)
sinew_check_needs("the viewer's compatibility tests" available sinew_view)
if(available AND SINEW_XVFB_RUN AND SINEW_XDOTOOL)
    set(COMPAT_WITH_DISPLAY ${SINEW_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset")
endif()

add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
add_subdirectory(1.0)
