if(NOT TARGET sinew_walkabout)
    return()
endif()

foreach(case IN ITEMS stairs feet wall arch views outfits other_models library failed_pack bad_input picture)
    add_test(NAME walkabout.${case} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/script.sh"
        $<TARGET_FILE:sinew_walkabout> "${PROJECT_SOURCE_DIR}/examples/assets" ${case})
endforeach()
# Mesa and the X libraries keep memory until the program ends.
set_tests_properties(walkabout.picture PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

sinew_find_dependency(glfw)
if(TARGET glfw AND SINEW_XVFB_RUN AND SINEW_XDOTOOL)
    add_test(NAME walkabout.window COMMAND ${SINEW_XVFB_RUN} --auto-servernum "--server-args=-screen 0 640x480x24 -noreset"
        "${CMAKE_CURRENT_SOURCE_DIR}/window.sh" $<TARGET_FILE:sinew_walkabout>)
    set_tests_properties(walkabout.window PROPERTIES TIMEOUT 240 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
