cmake_minimum_required(VERSION 3.25)
project(stages LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime)

add_executable(sinew_stages main.cpp)
target_link_libraries(sinew_stages PRIVATE sinew::readers sinew::runtime)
target_compile_definitions(sinew_stages PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
