sinew_add_library(readers
    SOURCES
        address.cpp archive_limits.cpp character.cpp file_kinds.cpp formats.cpp host_readers.cpp load.cpp
        load_session.cpp neighbours.cpp origin.cpp outfit_sources.cpp pack_choice.cpp pack_contents.cpp pack_files.cpp
        resource_pack.cpp textures.cpp
    PUBLIC sinew::core sinew::io sinew::baked sinew::mmd sinew::gltf sinew::blockbench sinew::definitions
    PRIVATE sinew::json)

# Without libcurl, a URL needs the host's own transport.
if(TARGET sinew::readers AND TARGET sinew::http)
    target_link_libraries(sinew_readers PUBLIC sinew::http)
    target_compile_definitions(sinew_readers PRIVATE SINEW_HAS_HTTP)
endif()
