# The command and its state are always built. Without the window's libraries, the command says so.
target_sources(sinew_cli PRIVATE command.cpp dresser.cpp state.cpp state_changes.cpp guides.cpp)

sinew_find_dependencies(viewer)
set(libraries glfw PkgConfig::sinew_imgui PkgConfig::sinew_epoxy sinew::render_gl sinew::image)
sinew_check_needs(sinew_view available ${libraries})
target_compile_definitions(sinew_cli PRIVATE SINEW_HAS_VIEWER=$<BOOL:${available}>)
if(available)
    target_sources(sinew_cli PRIVATE
        viewer.cpp window.cpp fonts.cpp widgets.cpp stage.cpp side_panel.cpp timeline_panel.cpp notices.cpp
        wardrobe_tab.cpp)
    target_link_libraries(sinew_cli PRIVATE ${libraries} ${CMAKE_DL_LIBS})
endif()
