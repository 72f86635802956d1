sinew_find_dependency(TBB::tbb)
set(libraries sinew::readers sinew::assembly sinew::physics TBB::tbb)
sinew_check_needs(sinew_crowd available ${libraries})
if(NOT available)
    return()
endif()

sinew_add_program(sinew_crowd SOURCES main.cpp LINK ${libraries} sinew_example_common)
target_compile_definitions(sinew_crowd PRIVATE SAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/examples/assets/")
