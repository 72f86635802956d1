# The target sinew_reference makes web pages of the public headers, in reference/ of the build folder.

find_program(SINEW_DOXYGEN doxygen)
if(NOT SINEW_DOXYGEN)
    message(STATUS "Leaving out sinew_reference. Not found: Doxygen (Debian: doxygen)")
    return()
endif()

# It runs in the project's root, and fails on any warning.
set(sinew_reference_command "${CMAKE_COMMAND}" -E env
    "SINEW_VERSION=${PROJECT_VERSION}" "SINEW_BUILD=${PROJECT_BINARY_DIR}" "${SINEW_DOXYGEN}" docs/Doxyfile)
add_custom_target(sinew_reference COMMAND ${sinew_reference_command} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
