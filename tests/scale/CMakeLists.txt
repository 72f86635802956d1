find_package(Threads REQUIRED)
sinew_add_test(scale
    SOURCES chains_test.cpp products_test.cpp
    LINK sinew::assembly sinew::baked sinew::gltf sinew::gltf_export sinew::physics sinew_allocation_counter
        Threads::Threads)
