sinew_add_library(stage
    SOURCES
        controller.cpp
        ground.cpp
        mesh_world.cpp
        mover.cpp
        world.cpp
    PUBLIC sinew::runtime
    PRIVATE PkgConfig::sinew_bullet)
