find_package(Threads REQUIRED)
sinew_add_test(wardrobe
    SOURCES cache_test.cpp rules_test.cpp wardrobe_test.cpp
    LINK sinew::assembly sinew_allocation_counter Threads::Threads)
