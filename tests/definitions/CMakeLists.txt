sinew_add_test(definitions SOURCES state_machine_test.cpp LINK sinew::definitions)
