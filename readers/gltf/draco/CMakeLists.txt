sinew_add_library(draco SOURCES draco_mesh.cpp PUBLIC sinew::core PRIVATE draco::draco)
