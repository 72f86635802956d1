set(kernels kernels/blend.cpp kernels/matrices.cpp kernels/sample.cpp kernels/skin.cpp)

sinew_add_library(runtime
    SOURCES
        animation/animator.cpp
        animation/coasting.cpp
        animation/context.cpp
        animation/machine_runner.cpp
        animation/mixer.cpp
        animation/motion.cpp
        animation/root_motion_sum.cpp
        animation/root_track.cpp
        animation/saved_state.cpp
        animation/saving.cpp
        animation/voice.cpp
        baking/bake_keys.cpp
        baking/keys.cpp
        baking/leverage.cpp
        baking/performance.cpp
        baking/sample_times.cpp
        baking/tracing.cpp
        baking/work_meter.cpp
        binding.cpp
        blending.cpp
        bound_clip.cpp
        bounds.cpp
        camera.cpp
        crowd.cpp
        constraints.cpp
        conversions.cpp
        dynamics/body_set.cpp
        dynamics/body_world.cpp
        dynamics/kept_bodies.cpp
        dynamics/kept_springs.cpp
        dynamics/moved_bones.cpp
        dynamics/moving_frame.cpp
        dynamics/ragdoll_poser.cpp
        dynamics/ragdoll_simulation.cpp
        dynamics/simulation.cpp
        dynamics/spring_simulation.cpp
        dynamics/tail_contacts.cpp
        easing.cpp
        frame_data.cpp
        gaze.cpp
        host_world.cpp
        humanoid/bone_names.cpp
        humanoid/cast.cpp
        humanoid/clues.cpp
        humanoid/figure.cpp
        humanoid/foot_correction.cpp
        humanoid/guess_fingers.cpp
        humanoid/guess_limbs.cpp
        humanoid/guess_trunk.cpp
        humanoid/humanoid.cpp
        humanoid/humanoid_plan.cpp
        humanoid/morph_roles.cpp
        humanoid/name_words.cpp
        humanoid/pose_recorder.cpp
        humanoid/posture_sampling.cpp
        humanoid/posture_writer.cpp
        humanoid/retarget.cpp
        humanoid/roles.cpp
        humanoid/stance.cpp
        humanoid/t_pose.cpp
        ik/aim.cpp
        ik/angle_limits.cpp
        ik/ccd.cpp
        ik/damped_step.cpp
        ik/foot_placer.cpp
        ik/ik_rule.cpp
        ik/least_squares.cpp
        ik/least_squares_groups.cpp
        ik/link_angles.cpp
        ik/two_bone.cpp
        inheritance.cpp
        instance.cpp
        key_times.cpp
        keyframe_sampling.cpp
        kinematics.cpp
        mask.cpp
        material_states.cpp
        matrices.cpp
        mismatch.cpp
        morph_plan.cpp
        morph_weights.cpp
        palette_subtrees.cpp
        pose.cpp
        pose_layout.cpp
        rig_plan.cpp
        rig_solver.cpp
        sampling.cpp
        shapes/body_parts.cpp
        shapes/fitting.cpp
        shapes/flesh.cpp
        shapes/hit_shapes.cpp
        shapes/queries.cpp
        shapes/ragdoll.cpp
        shapes/solid.cpp
        skin_plan.cpp
        skinning.cpp
        target_table.cpp
        tracks.cpp
        transfer/kept_animator.cpp
        transfer/kept_overrides.cpp
        transfer/pairing.cpp
        transfer/transfer.cpp
        ${kernels}
    PUBLIC sinew::core
    PRIVATE hwy::hwy Eigen3::Eigen)

set(kernel_options "")
if(SINEW_INSTRUMENT)
    # Inline checks of every vector's address and the fuzzer's traces take minutes to compile.
    set(kernel_options -fsanitize-address-outline-instrumentation
        -fno-sanitize=null,alignment,object-size,pointer-overflow,fuzzer-no-link)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Unoptimised kernels are too slow even for a debug build.
    set(kernel_options $<$<NOT:$<CONFIG:Release>>:-O2>)
endif()
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "${kernel_options}" SKIP_PRECOMPILE_HEADERS ON)
