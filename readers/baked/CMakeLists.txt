sinew_add_library(baked
    SOURCES container.cpp read.cpp textures.cpp write.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io ZLIB::ZLIB PkgConfig::sinew_xxhash)
