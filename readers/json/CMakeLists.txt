# For Sinew's own readers only: it has no public header.
sinew_add_library(json
    SOURCES document.cpp encoding.cpp recognition.cpp syntax.cpp value.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io simdjson::simdjson)
