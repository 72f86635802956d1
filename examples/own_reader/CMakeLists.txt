cmake_minimum_required(VERSION 3.25)
project(own_reader LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime)

add_executable(sinew_own_reader main.cpp stick_reader.cpp)
target_link_libraries(sinew_own_reader PRIVATE sinew::readers sinew::runtime)
target_compile_definitions(sinew_own_reader PRIVATE FIGURE_PATH="${CMAKE_CURRENT_SOURCE_DIR}/figure.stick")
