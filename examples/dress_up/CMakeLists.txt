sinew_add_program(sinew_dress_up
    SOURCES main.cpp
    LINK sinew::readers sinew::assembly sinew::physics sinew_example_common)
target_compile_definitions(sinew_dress_up PRIVATE SAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/examples/assets/")
