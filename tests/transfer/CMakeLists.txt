sinew_add_test(transfer SOURCES animation_test.cpp motion_test.cpp LINK sinew::physics sinew_allocation_counter)
