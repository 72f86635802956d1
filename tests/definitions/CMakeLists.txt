sinew_add_test(definitions SOURCES outfit_test.cpp rig_test.cpp state_machine_test.cpp LINK sinew::definitions)
