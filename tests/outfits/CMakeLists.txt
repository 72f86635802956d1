sinew_add_test(outfits
    SOURCES corpus_test.cpp sample_test.cpp
    LINK sinew::readers sinew::assembly sinew::physics)

add_test(NAME outfits.dress_up_example COMMAND sinew_dress_up)
set_tests_properties(outfits.dress_up_example PROPERTIES
    PASS_REGULAR_EXPRESSION "1\\.6 s  legs  garments/skirt.*4\\.0 s  hand  garments/wand.*4\\.8 s  legs  nothing")
