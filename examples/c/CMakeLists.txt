cmake_minimum_required(VERSION 3.25)
project(c LANGUAGES C)

find_package(sinew REQUIRED COMPONENTS c)

add_executable(sinew_c_example main.c)
set_target_properties(sinew_c_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(sinew_c_example PRIVATE sinew::c)
target_compile_definitions(sinew_c_example PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
