sinew_add_program(sinew_own_reader SOURCES main.cpp stick_reader.cpp LINK sinew::readers sinew::runtime)
target_compile_definitions(sinew_own_reader PRIVATE FIGURE_PATH="${CMAKE_CURRENT_SOURCE_DIR}/figure.stick")
