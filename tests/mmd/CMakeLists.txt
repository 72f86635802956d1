sinew_add_test(mmd
    SOURCES damage_test.cpp pmd_test.cpp pmx_test.cpp pmx_defects_test.cpp vmd_test.cpp vpd_test.cpp
    LINK sinew::mmd sinew_mmd_writers)
