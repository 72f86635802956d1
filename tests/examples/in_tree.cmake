# Runs PROGRAM, which this tree built from the folder EXAMPLE, and checks its result.

include("${CMAKE_CURRENT_LIST_DIR}/../project/script_test.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/results.cmake")

check_example(${EXAMPLE} "${PROGRAM}")
file(REMOVE_RECURSE "${scratch}")
