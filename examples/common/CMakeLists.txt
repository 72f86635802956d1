# Scenery and pictures for the examples. Without the renderer it still builds, and says that it can't draw.
if(NOT TARGET sinew::readers)
    return()
endif()
add_library(sinew_example_common STATIC contact_sheet.cpp scenery.cpp)
sinew_configure_target(sinew_example_common)
sinew_strict_warnings(sinew_example_common)
target_link_libraries(sinew_example_common
    PUBLIC sinew::runtime
    PRIVATE sinew::io $<TARGET_NAME_IF_EXISTS:sinew_offscreen>)
target_compile_definitions(sinew_example_common PRIVATE SINEW_HAS_RENDERER=$<TARGET_EXISTS:sinew_offscreen>)
