sinew_add_library(stage
    SOURCES
        camera_view.cpp
        controller.cpp
        eye.cpp
        fixed_loop.cpp
        floating_origin.cpp
        follow_camera.cpp
        free_camera.cpp
        ground.cpp
        mesh_world.cpp
        mover.cpp
        pointer_lock.cpp
        stage.cpp
        world.cpp
    PUBLIC sinew::runtime
    PRIVATE PkgConfig::sinew_bullet)
