cmake_minimum_required(VERSION 3.25)
project(demo LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime physics)

add_executable(sinew_demo main.cpp)
target_link_libraries(sinew_demo PRIVATE sinew::readers sinew::runtime sinew::physics)
target_compile_definitions(sinew_demo PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}")
