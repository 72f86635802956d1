sinew_add_test(gltf
    SOURCES animation_test.cpp fault_test.cpp file_test.cpp mesh_test.cpp second_opinion_test.cpp writer.cpp
    LINK sinew::gltf sinew::io TinyGLTF::TinyGLTF)

sinew_add_test(vrm SOURCES vrm_avatar_test.cpp vrm_rig_test.cpp writer.cpp LINK sinew::gltf sinew::runtime)
sinew_add_test(meshopt SOURCES meshopt_test.cpp writer.cpp LINK sinew::gltf meshoptimizer::meshoptimizer)
sinew_add_test(draco SOURCES draco_test.cpp writer.cpp LINK sinew::gltf draco::draco)
