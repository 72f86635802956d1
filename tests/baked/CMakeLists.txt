# No format reader is linked, as in a game that ships only `.sinew` files.
sinew_add_test(baked
    SOURCES file_test.cpp
    LINK sinew::baked sinew::io sinew::runtime PkgConfig::sinew_xxhash ZLIB::ZLIB)
sinew_add_test(baked_sources SOURCES sources_test.cpp LINK sinew::readers sinew::assembly sinew::physics)
