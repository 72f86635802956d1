sinew_add_test(core SOURCES basics_test.cpp clip_test.cpp model_test.cpp state_machine_test.cpp LINK sinew::core)
