sinew_add_program(sinew_rig SOURCES main.cpp LINK sinew::readers sinew::runtime sinew_example_common)
target_compile_definitions(sinew_rig PRIVATE SAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/examples/assets/")
