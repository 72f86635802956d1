cmake_minimum_required(VERSION 3.25)
project(state_machine LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime)

add_executable(sinew_state_machine main.cpp)
target_link_libraries(sinew_state_machine PRIVATE sinew::readers sinew::runtime)
target_compile_definitions(sinew_state_machine PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
