if(NOT TARGET sinew::stage)
    return()
endif()

sinew_add_test(stage
    SOURCES camera_test.cpp parts_test.cpp roaming_test.cpp stage_test.cpp
    LINK sinew::stage sinew_allocation_counter)
