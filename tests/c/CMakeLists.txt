find_package(Threads REQUIRED)
sinew_add_test(c SOURCES data_test.cpp instance_test.cpp
    LINK sinew::c sinew::readers sinew::assembly sinew::physics sinew::image sinew_allocation_counter sinew_zip_writer
        Threads::Threads)
if(NOT TARGET sinew::c OR NOT TARGET sinew::image)
    return()
endif()
target_compile_definitions(sinew_c_tests PRIVATE SINEW_PROJECT_VERSION="${PROJECT_VERSION}")

if(CMAKE_NM AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME c.exports COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=$<TARGET_FILE:sinew_c>"
        "-DHEADER=${PROJECT_SOURCE_DIR}/include/sinew/sinew.h" "-DTESTS=$<TARGET_FILE:sinew_c_tests>"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake")
endif()

# The planted foot goes back along Unreal's X, on her left, which is its -Y. Python can't load a sanitized library.
find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_Interpreter_FOUND AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME examples.python COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/examples/python/walk.py"
        "${PROJECT_SOURCE_DIR}/examples/assets/sample.glb" --library "$<TARGET_FILE:sinew_c>")
    set_tests_properties(examples.python PROPERTIES PASS_REGULAR_EXPRESSION
        "0[.]2 s  left foot at [34][.][0-9] -6[.][0-9] 9[.][0-9] cm\n0[.]3 s  left foot at -4[.].*\n1[.]0 s [^\n]*\n$")
endif()
