sinew_add_test(roles SOURCES roles_test.cpp LINK sinew::runtime)
