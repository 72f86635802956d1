# The program's own objects, so that nothing is compiled twice.
set(parts "allowance|arguments|console|dresser|framing|guides|outfits|retargeting|selection|state|state_changes")
sinew_add_test(viewer
    SOURCES state_test.cpp stage_test.cpp "$<FILTER:$<TARGET_OBJECTS:sinew_cli>,INCLUDE,/(${parts})\\.[^/]*$>"
    LINK sinew_mmd_writers sinew::readers sinew::runtime sinew::physics sinew::assembly
        $<TARGET_NAME_IF_EXISTS:sinew::http>)
add_dependencies(sinew_viewer_tests sinew_cli)

find_program(SINEW_XVFB_RUN xvfb-run)
find_program(SINEW_XDOTOOL xdotool)
sinew_check_needs(viewer.window available sinew_view)
if(available AND SINEW_XVFB_RUN AND SINEW_XDOTOOL)
    add_test(NAME viewer.window
        COMMAND ${SINEW_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset"
            "${CMAKE_CURRENT_SOURCE_DIR}/window.sh" $<TARGET_FILE:sinew_cli> "${PROJECT_SOURCE_DIR}/examples/assets")
    # Mesa and the X libraries keep memory until the program ends.
    set_tests_properties(viewer.window PROPERTIES TIMEOUT 240 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
elseif(available)
    message(STATUS "Leaving out viewer.window. Not found: xvfb-run or xdotool (Debian: xvfb xauth xdotool)")
endif()
