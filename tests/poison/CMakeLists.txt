sinew_add_test(poison
    SOURCES memory_test.cpp numbers_test.cpp
    LINK sinew::assembly sinew::physics sinew::stage sinew_allocation_counter)
