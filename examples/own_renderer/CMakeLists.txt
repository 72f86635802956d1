cmake_minimum_required(VERSION 3.25)
project(own_renderer LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers runtime image)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

add_executable(sinew_own_renderer main.cpp gl.cpp painter.cpp skinner.cpp)
target_link_libraries(sinew_own_renderer PRIVATE sinew::readers sinew::runtime sinew::image PkgConfig::epoxy)
target_compile_definitions(sinew_own_renderer PRIVATE SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/")
