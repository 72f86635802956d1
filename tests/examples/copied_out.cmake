# Installs this build, copies each of EXAMPLES out of the installation alone, builds it as a user would, and checks the
# result of its program, which is in the same place of PROGRAMS.

include("${CMAKE_CURRENT_LIST_DIR}/../project/script_test.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/results.cmake")

# The paths are the same in each run, so that ccache knows the compilations again.
set(work "${BUILD}/tests/examples/copied_out")
file(REMOVE_RECURSE "${work}")
run(SUCCEEDS COMMAND "${CMAKE_COMMAND}" --install "${BUILD}" --config "${CONFIG}" --prefix "${work}/prefix")

include("${SETTINGS}")
set(search_path "${work}/prefix" ${CMAKE_PREFIX_PATH})
file(WRITE "${work}/settings.cmake" "include([[${SETTINGS}]])
set(CMAKE_PREFIX_PATH [[${search_path}]] CACHE STRING \"\" FORCE)
set(CMAKE_CXX_FLAGS_RELEASE \"\" CACHE STRING \"Unoptimised, to be quick\")\n")
set(SETTINGS "${work}/settings.cmake")

foreach(example program IN ZIP_LISTS EXAMPLES PROGRAMS)
    message(STATUS "${example}")
    set(folder "${work}/alone/${example}")
    file(COPY "${work}/prefix/share/sinew/examples/${example}" DESTINATION "${work}/alone")
    configure("${folder}" "${folder}/build" SUCCEEDS)
    build("${folder}/build" --parallel 2)
    check_example(${example} "${folder}/build/${program}")
    file(REMOVE_RECURSE "${folder}")
endforeach()

file(REMOVE_RECURSE "${work}" "${scratch}")
