sinew_add_program(sinew_state_machine SOURCES main.cpp LINK sinew::readers sinew::runtime)
target_compile_definitions(sinew_state_machine PRIVATE SAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/examples/assets/")
