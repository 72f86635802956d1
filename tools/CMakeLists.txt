sinew_add_program(sinew_cli
    SOURCES
        sinew/main.cpp sinew/arguments.cpp sinew/console.cpp sinew/json_writer.cpp sinew/selection.cpp
        sinew/info.cpp sinew/pose.cpp sinew/retargeting.cpp sinew/assemble.cpp sinew/outfits.cpp
        sinew/render.cpp sinew/render_options.cpp sinew/framing.cpp sinew/convert.cpp sinew/outputs.cpp
    LINK sinew::readers sinew::runtime sinew::physics sinew::assembly)
set_target_properties(sinew_cli PROPERTIES OUTPUT_NAME sinew)
target_compile_definitions(sinew_cli PRIVATE SINEW_VERSION="${PROJECT_VERSION}")

# Drawing with no display, for `sinew render` and the renderer's tests. Epoxy loads a driver only
# when it is first called, so the other commands need none.
if(TARGET sinew::render_gl AND TARGET sinew::image)
    add_library(sinew_offscreen STATIC sinew/offscreen.cpp)
    sinew_configure_target(sinew_offscreen)
    sinew_strict_warnings(sinew_offscreen)
    target_link_libraries(sinew_offscreen PUBLIC sinew::render_gl sinew::image PkgConfig::sinew_epoxy)
    target_link_libraries(sinew_cli PRIVATE sinew_offscreen)
    target_sources(sinew_cli PRIVATE sinew/picture.cpp)
endif()
target_compile_definitions(sinew_cli PRIVATE SINEW_HAS_RENDERER=$<TARGET_EXISTS:sinew_offscreen>)

add_subdirectory(sinew/view)
