cmake_minimum_required(VERSION 3.25)
project(crowd LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers assembly physics render_gl image)
find_package(TBB REQUIRED)

add_executable(sinew_crowd main.cpp)
target_link_libraries(sinew_crowd PRIVATE
    sinew::readers sinew::assembly sinew::physics sinew::render_gl sinew::image TBB::tbb)
target_compile_definitions(sinew_crowd PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
