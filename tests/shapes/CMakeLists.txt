sinew_add_test(hit_shapes
    SOURCES making_test.cpp queries_test.cpp
    LINK sinew::runtime sinew::blockbench sinew_allocation_counter)
sinew_add_test(ragdoll SOURCES falling_test.cpp ragdoll_test.cpp LINK sinew::readers sinew::runtime sinew::physics)
