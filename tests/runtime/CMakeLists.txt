sinew_add_test(kernels
    SOURCES pose_kernels_test.cpp skin_kernel_test.cpp
    LINK sinew::runtime hwy::hwy)
sinew_add_test(runtime
    SOURCES
        camera_test.cpp channels_test.cpp constraints_test.cpp conventions_test.cpp face_test.cpp instance_test.cpp
        rig_test.cpp springs_test.cpp
    LINK sinew::runtime sinew_allocation_counter)
sinew_add_test(physics SOURCES physics_test.cpp ragdoll_motion_test.cpp world_test.cpp LINK sinew::physics)
