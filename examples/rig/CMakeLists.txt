cmake_minimum_required(VERSION 3.25)
project(rig LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime render_gl image)

add_executable(sinew_rig main.cpp scenery.cpp)
target_link_libraries(sinew_rig PRIVATE sinew::readers sinew::runtime sinew::render_gl sinew::image)
target_compile_definitions(sinew_rig PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
