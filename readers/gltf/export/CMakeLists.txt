sinew_add_library(gltf_export
    SOURCES animations.cpp document.cpp export.cpp images.cpp losses.cpp materials.cpp meshes.cpp morph_targets.cpp
        nodes.cpp toon.cpp tracks.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io sinew::image TinyGLTF::TinyGLTF)
