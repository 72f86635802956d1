sinew_find_dependency(TinyGLTF::TinyGLTF)

sinew_add_program(sinew_make_sample
    SOURCES
        accessories.cpp bbmodel.cpp blocks.cpp bodies.cpp body.cpp garment_glb.cpp garments.cpp glb.cpp gltf_parts.cpp
        hair.cpp head.cpp image.cpp json.cpp legs.cpp main.cpp mesh.cpp motion.cpp pmx.cpp shapes.cpp
        skeleton.cpp textures.cpp vmd.cpp
    LINK glm::glm TinyGLTF::TinyGLTF PkgConfig::sinew_stb)

# It runs once, so a quick build matters more than a quick run. Without fused multiply-adds, every
# processor rounds alike.
target_compile_options(sinew_make_sample PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0;-ffp-contract=off>")
