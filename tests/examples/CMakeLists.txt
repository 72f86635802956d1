# Each example is run and its result checked, as built in this tree and as a user builds it.

get_property(programs GLOBAL PROPERTY sinew_examples)
set(folders "")
foreach(program IN LISTS programs)
    get_target_property(folder ${program} SOURCE_DIR)
    cmake_path(GET folder FILENAME folder)
    list(APPEND folders ${folder})
    add_test(NAME examples.${folder} COMMAND "${CMAKE_COMMAND}"
        -DEXAMPLE=${folder} "-DPROGRAM=$<TARGET_FILE:${program}>" -P "${CMAKE_CURRENT_SOURCE_DIR}/in_tree.cmake")
endforeach()

if(SINEW_INSTALL)
    add_test(NAME examples.copied_out COMMAND "${CMAKE_COMMAND}"
        "-DEXAMPLES=${folders}" "-DPROGRAMS=${programs}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=$<CONFIG>"
        "-DSETTINGS=${PROJECT_BINARY_DIR}/tests/project/settings.cmake"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/copied_out.cmake")
    set_tests_properties(examples.copied_out PROPERTIES ENVIRONMENT "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
