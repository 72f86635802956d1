cmake_minimum_required(VERSION 3.25)
project(ragdoll LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime physics render_gl image)

add_executable(sinew_ragdoll main.cpp)
target_link_libraries(sinew_ragdoll PRIVATE sinew::readers sinew::runtime sinew::physics sinew::render_gl sinew::image)
target_compile_definitions(sinew_ragdoll PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
