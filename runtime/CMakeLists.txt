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
        binding.cpp
        blending.cpp
        body_set.cpp
        body_world.cpp
        bound_clip.cpp
        camera.cpp
        constraints.cpp
        conversions.cpp
        easing.cpp
        frame_data.cpp
        gaze.cpp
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
        keyframe_sampling.cpp
        kinematics.cpp
        mask.cpp
        material_states.cpp
        matrices.cpp
        mismatch.cpp
        morph_plan.cpp
        morph_weights.cpp
        moved_bones.cpp
        moving_frame.cpp
        pose.cpp
        pose_layout.cpp
        ragdoll_poser.cpp
        ragdoll_simulation.cpp
        rig_plan.cpp
        rig_solver.cpp
        sampling.cpp
        simulation.cpp
        skin_plan.cpp
        skinning.cpp
        spring_simulation.cpp
        tail_contacts.cpp
        target_table.cpp
        tracks.cpp
        ${kernels}
    PUBLIC sinew::core
    PRIVATE hwy::hwy Eigen3::Eigen)

# Unoptimised kernels are too slow even for a debug build.
set_source_files_properties(${kernels} PROPERTIES
    COMPILE_OPTIONS "$<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<NOT:$<CONFIG:Release>>>:-O2>")
