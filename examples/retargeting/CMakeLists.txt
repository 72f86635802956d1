cmake_minimum_required(VERSION 3.25)
project(retargeting LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime render_gl image)

add_executable(sinew_retargeting main.cpp)
target_link_libraries(sinew_retargeting PRIVATE sinew::readers sinew::runtime sinew::render_gl sinew::image)
target_compile_definitions(sinew_retargeting PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
