sinew_add_library(definitions
    SOURCES condition.cpp fields.cpp state_machine.cpp
    PUBLIC sinew::core
    PRIVATE sinew::io sinew::json)
