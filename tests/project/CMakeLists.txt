# Tests of the project as a whole: its boundary, its package, its headers and its reference poses.

# Runs NAME.cmake as the test project.NAME. The builds that it starts use this one's tools and flags.
function(sinew_add_script_test name)
    add_test(NAME project.${name} COMMAND "${CMAKE_COMMAND}"
        "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=$<CONFIG>"
        "-DSETTINGS=${CMAKE_CURRENT_BINARY_DIR}/settings.cmake" ${ARGN}
        -P "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake")
    set_tests_properties(project.${name} PROPERTIES ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endfunction()

set(settings "")
foreach(name IN ITEMS CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_BUILD_TYPE
        CMAKE_C_COMPILER CMAKE_C_FLAGS CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_DEBUG CMAKE_PREFIX_PATH
        BUILD_SHARED_LIBS SINEW_WARNINGS_AS_ERRORS)
    string(APPEND settings "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/settings.cmake" "${settings}")

sinew_add_script_test(boundary)
sinew_add_script_test(missing_library)
sinew_add_script_test(subdirectory)
if(SINEW_INSTALL)
    sinew_add_script_test(package "-DLIBRARY_FOLDER=${CMAKE_INSTALL_LIBDIR}")
endif()

# Each public header, alone in a source file, as the strictest host compiles it.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/include/*.hpp")
add_library(sinew_lone_headers OBJECT EXCLUDE_FROM_ALL)
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT "${header}.cpp" CONTENT "#include <${header}>\n")
    target_sources(sinew_lone_headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp")
endforeach()
target_include_directories(sinew_lone_headers PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(sinew_lone_headers PRIVATE glm::glm)
target_compile_features(sinew_lone_headers PRIVATE cxx_std_20)
target_compile_options(sinew_lone_headers PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0;-fno-exceptions;-fno-rtti>")
sinew_strict_warnings(sinew_lone_headers)
set_target_properties(sinew_lone_headers PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ON)
add_test(NAME project.lone_headers
    COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --config $<CONFIG> --target sinew_lone_headers)

# Other builds compile the consumer's programs. This target gives clang-tidy their flags.
add_library(sinew_consumer_sources OBJECT EXCLUDE_FROM_ALL
    consumer/play_sample.cpp consumer/pose_arm.cpp consumer/read_pmx.cpp)
sinew_configure_target(sinew_consumer_sources)
target_link_libraries(sinew_consumer_sources PRIVATE sinew::runtime)

include(references.cmake)
