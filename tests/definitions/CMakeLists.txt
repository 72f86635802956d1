sinew_add_test(definitions SOURCES rig_test.cpp state_machine_test.cpp LINK sinew::definitions)
