sinew_add_test(controller SOURCES controller_test.cpp mesh_world_test.cpp LINK sinew::stage sinew_allocation_counter)
