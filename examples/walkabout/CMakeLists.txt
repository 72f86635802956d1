find_package(Threads REQUIRED)
set(libraries sinew::readers sinew::assembly sinew::physics sinew::stage sinew::render_gl sinew::image)
sinew_check_needs(sinew_walkabout available ${libraries})
if(NOT available)
    return()
endif()

sinew_add_program(sinew_walkabout
    SOURCES main.cpp game.cpp scenery.cpp facets.cpp figure.cpp gait.cpp character.cpp painter.cpp script.cpp replay.cpp
    LINK ${libraries} sinew_offscreen sinew_example_common Threads::Threads)

# Without GLFW it still plays scripts.
sinew_find_dependency(glfw)
if(TARGET glfw)
    target_sources(sinew_walkabout PRIVATE window.cpp controls.cpp)
    target_link_libraries(sinew_walkabout PRIVATE glfw)
endif()
target_compile_definitions(sinew_walkabout PRIVATE
    HAS_WINDOW=$<TARGET_EXISTS:glfw>
    SAMPLE_FOLDER="${PROJECT_SOURCE_DIR}/examples/assets/"
    EXAMPLE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/")
