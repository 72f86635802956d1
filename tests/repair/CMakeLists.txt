sinew_add_test(repair SOURCES repair_test.cpp LINK sinew::readers sinew::runtime)

if(TARGET sinew::render_gl AND TARGET sinew::image)
    sinew_add_test(repair_picture SOURCES seam_picture_test.cpp LINK sinew::render_gl sinew::image)
endif()
