sinew_add_library(definitions
    SOURCES
        condition.cpp fields.cpp outfit.cpp outfit_writer.cpp state_machine.cpp
        rig.cpp rig_bones.cpp rig_draft.cpp rig_geometry.cpp rig_ik.cpp rig_physics.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io sinew::json)
