cmake_minimum_required(VERSION 3.25)
project(dress_up LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers assembly physics render_gl image)

add_executable(sinew_dress_up main.cpp)
target_link_libraries(sinew_dress_up PRIVATE
    sinew::readers sinew::assembly sinew::physics sinew::render_gl sinew::image)
target_compile_definitions(sinew_dress_up PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
