sinew_add_test(gltf_export
    SOURCES motion_test.cpp surface_test.cpp
    LINK sinew::gltf_export sinew::gltf sinew::image sinew::io sinew::runtime TinyGLTF::TinyGLTF)
