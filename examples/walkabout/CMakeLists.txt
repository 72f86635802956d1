cmake_minimum_required(VERSION 3.25)
project(walkabout LANGUAGES CXX)

find_package(sinew REQUIRED COMPONENTS readers assembly physics stage render_gl image)
find_package(Threads REQUIRED)

add_executable(sinew_walkabout
    main.cpp game.cpp scenery.cpp facets.cpp figure.cpp gait.cpp character.cpp painter.cpp script.cpp replay.cpp)
target_link_libraries(sinew_walkabout PRIVATE
    sinew::readers sinew::assembly sinew::physics sinew::stage sinew::render_gl sinew::image Threads::Threads)
target_compile_definitions(sinew_walkabout PRIVATE
    SAMPLE_FOLDER="${sinew_SAMPLE_DIR}/" EXAMPLE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/" HAS_WINDOW=$<TARGET_EXISTS:glfw>)

# Without GLFW it still plays scripts.
find_package(glfw3 QUIET)
if(TARGET glfw)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
    target_sources(sinew_walkabout PRIVATE window.cpp controls.cpp)
    target_link_libraries(sinew_walkabout PRIVATE glfw PkgConfig::epoxy)
endif()
