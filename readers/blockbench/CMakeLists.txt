sinew_add_library(blockbench
    SOURCES
        animations.cpp armatures.cpp bbmodel.cpp clip_writer.cpp compression.cpp cube.cpp easings.cpp elements.cpp
        flipbooks.cpp formula_writer.cpp hit_cubes.cpp ik_chains.cpp keys.cpp mesh_element.cpp model_writer.cpp
        molang_compiler.cpp molang_math.cpp molang_parser.cpp molang_tokens.cpp outliner.cpp project.cpp textures.cpp
        values.cpp
        bedrock/animation.cpp bedrock/bones.cpp bedrock/catalogue.cpp bedrock/cubes.cpp bedrock/geometry.cpp
        bedrock/pack_layout.cpp
        java/assets.cpp java/game_models.cpp java/images.cpp java/java.cpp java/mcmeta.cpp java/model_file.cpp
        java/parents.cpp java/sprite.cpp png_size.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io sinew::json)
