sinew_add_test(readers
    SOURCES
        character_test.cpp corpus_test.cpp host_reader_test.cpp load_test.cpp mismatch_test.cpp neighbour_test.cpp
        pack_test.cpp rewritten_test.cpp
    LINK sinew::readers sinew::runtime sinew::image sinew_mmd_writers sinew_zip_writer)
sinew_add_test(readers_url
    SOURCES url_test.cpp
    LINK sinew::readers sinew::http sinew_loopback_server sinew_mmd_writers sinew_zip_writer)
