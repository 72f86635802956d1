add_subdirectory(draco)
add_subdirectory(export)

sinew_add_library(gltf
    SOURCES accessors.cpp animations.cpp asset.cpp buffers.cpp container.cpp curves.cpp elements.cpp geometry.cpp
        gltf.cpp materials.cpp mesh_layout.cpp mesh_plan.cpp meshes.cpp patch_joining.cpp scene.cpp skins.cpp
        draco_primitives.cpp meshopt.cpp textures.cpp
        vrm/binds.cpp vrm/constraints.cpp vrm/expressions.cpp vrm/gaze_curve.cpp vrm/half_turn.cpp vrm/humanoid.cpp
        vrm/legacy_expressions.cpp vrm/legacy_materials.cpp vrm/legacy_springs.cpp vrm/look_at.cpp vrm/meta.cpp
        vrm/motion.cpp vrm/mtoon.cpp vrm/names.cpp vrm/sections.cpp vrm/source.cpp vrm/spring_list.cpp vrm/springs.cpp
        vrm/vrm.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io sinew::json meshoptimizer::meshoptimizer)

# Without Draco, a file that requires it is refused.
if(TARGET sinew::gltf AND TARGET sinew::draco)
    target_link_libraries(sinew_gltf PRIVATE sinew::draco)
    set_source_files_properties(draco_primitives.cpp PROPERTIES COMPILE_DEFINITIONS SINEW_HAS_DRACO)
endif()
