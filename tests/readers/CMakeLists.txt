sinew_add_test(readers
    SOURCES
        character_test.cpp corpus_test.cpp host_reader_test.cpp load_test.cpp mismatch_test.cpp neighbour_test.cpp
        pack_test.cpp rewritten_test.cpp
    LINK sinew::readers sinew::runtime sinew::image sinew_mmd_writers sinew_zip_writer)
sinew_add_test(readers_url
    SOURCES url_test.cpp
    LINK sinew::readers sinew::http sinew_loopback_server sinew_mmd_writers sinew_zip_writer)

# The hand is at its goal. The tail, 0.5 m long from a height of 1 m, hangs at 45 degrees.
add_test(NAME readers.own_reader_example COMMAND sinew_own_reader)
set_tests_properties(readers.own_reader_example PROPERTIES
    PASS_REGULAR_EXPRESSION "hand: 0\\.50 1\\.70 0\\.20\ntip of the tail: -?0\\.00 0\\.65 -0\\.35")
