# Each example is a project of its own, which builds against an installed Sinew. This file builds them inside Sinew's
# tree, where the targets exist already, so the package that they find is empty.
set(sinew_DIR "${CMAKE_CURRENT_BINARY_DIR}/package")
file(CONFIGURE OUTPUT "${sinew_DIR}/sinew-config.cmake" CONTENT "")
set(sinew_SAMPLE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/assets")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_CXX_EXTENSIONS OFF)
sinew_find_dependencies(examples)

# sinew_add_example(FOLDER PROGRAM target...) adds the folder's program, unless a target that it needs is missing.
function(sinew_add_example folder program)
    sinew_check_needs(${program} available ${ARGN})
    if(available)
        add_subdirectory(${folder})
        sinew_strict_warnings(${program})
        set_property(GLOBAL APPEND PROPERTY sinew_examples ${program})
    endif()
endfunction()

add_subdirectory(common)
add_subdirectory(crowd)
add_subdirectory(dress_up)
add_subdirectory(ragdoll)
add_subdirectory(rig)
add_subdirectory(state_machine)
add_subdirectory(walkabout)
sinew_add_example(own_reader sinew_own_reader sinew::readers sinew::runtime)
sinew_add_example(demo sinew_demo sinew::readers sinew::physics)

add_subdirectory(sample_generator)
