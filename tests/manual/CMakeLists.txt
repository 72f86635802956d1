# Tests that the manual is true of the product.

sinew_add_test(manual SOURCES definitions_test.cpp LINK sinew::readers sinew::assembly)
target_compile_definitions(sinew_manual_tests PRIVATE
    SINEW_DOCS="${PROJECT_SOURCE_DIR}/docs" SINEW_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets")

find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Runs one class of manual_test.py, with the given changes to its environment.
function(sinew_add_manual_test class)
    add_test(NAME manual.${class} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py" ${class})
    set_tests_properties(manual.${class} PROPERTIES ENVIRONMENT_MODIFICATION "${ARGN}")
endfunction()

sinew_add_manual_test(Links)

if(TARGET sinew::render_gl AND TARGET sinew::image)
    sinew_add_manual_test(Commands "SINEW_PROGRAM=set:$<TARGET_FILE:sinew_cli>")
endif()

sinew_find_dependency(TBB::tbb)
sinew_check_needs(manual.Code available TBB::tbb)
if(available AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(environment "SINEW_COMPILER=set:${CMAKE_CXX_COMPILER}" "SINEW_INCLUDES=set:${PROJECT_SOURCE_DIR}/include")
    foreach(library IN ITEMS glm::glm TBB::tbb)
        list(APPEND environment
            "SINEW_INCLUDES=path_list_append:$<JOIN:$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>,:>")
    endforeach()
    sinew_add_manual_test(Code ${environment})
endif()

if(TARGET sinew_reference)
    add_test(NAME manual.Reference COMMAND ${sinew_reference_command} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()
