# Each example is a project of its own, which builds against an installed Sinew. This file builds them inside Sinew's
# tree, where the targets exist already, so the package that they find is empty.
set(sinew_DIR "${CMAKE_CURRENT_BINARY_DIR}/package")
file(CONFIGURE OUTPUT "${sinew_DIR}/sinew-config.cmake" CONTENT "")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_CXX_EXTENSIONS OFF)
sinew_find_dependencies(examples)

# sinew_add_example(FOLDER PROGRAM target...) adds the folder's program, unless a target that it needs is missing.
function(sinew_add_example folder program)
    sinew_check_needs(${program} available ${ARGN})
    if(available)
        add_subdirectory(${folder})
        sinew_strict_warnings(${program})
        if(NOT "sinew::c" IN_LIST ARGN)
            sinew_use_precompiled_headers(${program} program)
        endif()
        set_property(GLOBAL APPEND PROPERTY sinew_examples ${program})
    endif()
endfunction()

set(plays sinew::readers sinew::runtime)
set(draws ${plays} sinew::render_gl sinew::image)
sinew_add_example(load_and_play sinew_load_and_play ${plays})
sinew_add_example(stages        sinew_stages        ${plays})
sinew_add_example(own_renderer  sinew_own_renderer  ${plays} sinew::image PkgConfig::sinew_epoxy)
sinew_add_example(state_machine sinew_state_machine ${plays})
sinew_add_example(retargeting   sinew_retargeting   ${draws})
sinew_add_example(rig           sinew_rig           ${draws})
sinew_add_example(ragdoll       sinew_ragdoll       ${draws} sinew::physics)
sinew_add_example(dress_up      sinew_dress_up      ${draws} sinew::physics sinew::assembly)
sinew_add_example(crowd         sinew_crowd         ${draws} sinew::physics sinew::assembly TBB::tbb)
sinew_add_example(own_reader    sinew_own_reader    ${plays})
sinew_add_example(c             sinew_c_example     sinew::c)
sinew_add_example(walkabout     sinew_walkabout     ${draws} sinew::physics sinew::assembly sinew::stage)
sinew_add_example(demo          sinew_demo          ${plays} sinew::physics)

add_subdirectory(sample_generator)
