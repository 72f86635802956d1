sinew_add_test(outfits
    SOURCES corpus_test.cpp sample_test.cpp
    LINK sinew::readers sinew::assembly sinew::physics)
