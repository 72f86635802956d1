sinew_add_program(sinew_cli
    SOURCES
        sinew/main.cpp sinew/arguments.cpp sinew/console.cpp sinew/json_writer.cpp sinew/selection.cpp
        sinew/info.cpp sinew/pose.cpp sinew/retargeting.cpp sinew/assemble.cpp sinew/outfits.cpp
        sinew/render.cpp sinew/render_options.cpp sinew/framing.cpp sinew/convert.cpp sinew/outputs.cpp
        sinew/gltf_output.cpp sinew/system.cpp sinew/allowance.cpp
    LINK sinew::readers sinew::runtime sinew::physics sinew::assembly)
set_target_properties(sinew_cli PROPERTIES OUTPUT_NAME sinew)
target_compile_definitions(sinew_cli PRIVATE SINEW_VERSION="${PROJECT_VERSION}")

if(TARGET sinew::gltf_export)
    target_link_libraries(sinew_cli PRIVATE sinew::gltf_export)
endif()
set_source_files_properties(sinew/gltf_output.cpp PROPERTIES
    COMPILE_DEFINITIONS SINEW_HAS_GLTF_EXPORT=$<TARGET_EXISTS:sinew::gltf_export>)

# Epoxy loads a driver only when it is first called, so the commands that don't draw need none.
if(TARGET sinew::render_gl AND TARGET sinew::image)
    target_link_libraries(sinew_cli PRIVATE sinew::render_gl sinew::image)
    target_sources(sinew_cli PRIVATE sinew/picture.cpp)
endif()
target_compile_definitions(sinew_cli PRIVATE
    SINEW_HAS_RENDERER=$<AND:$<TARGET_EXISTS:sinew::render_gl>,$<TARGET_EXISTS:sinew::image>>)

add_subdirectory(sinew/view)
