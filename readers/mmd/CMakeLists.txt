sinew_add_library(mmd
    SOURCES
        bodies.cpp bones.cpp faces.cpp finishing.cpp input.cpp joints.cpp space.cpp vertices.cpp
        pmd.cpp pmd_bones.cpp pmd_input.cpp pmd_materials.cpp
        pmx.cpp pmx_bones.cpp pmx_input.cpp pmx_materials.cpp pmx_morphs.cpp pmx_vertices.cpp
        standard_skeleton.cpp
        vmd.cpp vmd_camera.cpp vmd_tracks.cpp
        vpd.cpp vpd_text.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io)
