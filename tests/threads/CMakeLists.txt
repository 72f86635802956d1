find_package(Threads REQUIRED)
sinew_add_test(threads
    SOURCES threads_test.cpp
    LINK sinew::readers sinew::assembly sinew::physics sinew::stage sinew_zip_writer Threads::Threads)
