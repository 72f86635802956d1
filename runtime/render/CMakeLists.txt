sinew_add_library(render_gl
    SOURCES
        crowd_painter.cpp deformer.cpp gl_objects.cpp gl_state.cpp gpu_mesh.cpp line_painter.cpp looks.cpp
        offscreen.cpp pose_tables.cpp ramps.cpp renderer.cpp surface_block.cpp surface_painter.cpp textures.cpp
    PUBLIC sinew::runtime
    PRIVATE PkgConfig::sinew_epoxy)
