cmake_minimum_required(VERSION 3.25)
project(load_and_play LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime)

add_executable(sinew_load_and_play main.cpp)
target_link_libraries(sinew_load_and_play PRIVATE sinew::readers sinew::runtime)
target_compile_definitions(sinew_load_and_play PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
