sinew_add_library(assembly
    SOURCES
        request.cpp
    PUBLIC sinew::runtime)
