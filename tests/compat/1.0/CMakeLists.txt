# Each program links the components that its headers name, as a host does.

function(compat_add_test name)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/output/${name}")
    file(MAKE_DIRECTORY "${output}")
    add_test(NAME compat.1.0.${name} COMMAND ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/files")
    set_tests_properties(compat.1.0.${name} PROPERTIES ENVIRONMENT "COMPAT_OUTPUT=${output}" TIMEOUT 300)
endfunction()

function(compat_add_program source)
    cmake_path(GET source STEM name)
    add_executable(compat_1_0_${name} ${source})
    set_target_properties(compat_1_0_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_EXTENSIONS OFF)
    target_link_libraries(compat_1_0_${name} PRIVATE ${ARGN})
    compat_add_test(${name} compat_1_0_${name})
endfunction()

compat_add_program(cpp/declarations.cpp sinew::core)
compat_add_program(cpp/building.cpp sinew::core)
compat_add_program(cpp/loading.cpp sinew::readers sinew::io sinew::mmd sinew::gltf sinew::blockbench sinew::baked
    sinew::gltf_export sinew::image sinew::http)
compat_add_program(cpp/stored.cpp sinew::readers sinew::definitions)
compat_add_program(cpp/animating.cpp sinew::readers sinew::runtime)
compat_add_program(cpp/posing.cpp sinew::readers sinew::runtime sinew::physics)
compat_add_program(cpp/dressing.cpp sinew::readers sinew::assembly)
compat_add_program(cpp/walking.cpp sinew::stage)
compat_add_program(cpp/drawing.cpp sinew::readers sinew::render_gl sinew::image)
compat_add_program(c/layout.c sinew::c)
compat_add_program(c/calls.c sinew::c)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(script "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/cli/commands.py" "${COMPAT_PROGRAM}")
compat_add_test(commands ${script} Commands)
set(tests_that_draw compat.1.0.drawing compat.1.0.commands)
if(COMPAT_WITH_DISPLAY)
    compat_add_test(viewer ${COMPAT_WITH_DISPLAY} ${script} Viewer)
    list(APPEND tests_that_draw compat.1.0.viewer)
endif()

# Graphics drivers keep memory until the program ends.
set_property(TEST ${tests_that_draw} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
