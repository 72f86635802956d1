sinew_add_test(cli
    SOURCES cli_test.cpp limits_test.cpp names_test.cpp ../gltf/writer.cpp "${PROJECT_SOURCE_DIR}/tools/sinew/system.cpp"
    LINK sinew::baked sinew::gltf sinew_mmd_writers sinew_zip_writer simdjson::simdjson)
target_compile_definitions(sinew_cli_tests PRIVATE
    SINEW_PROGRAM="$<TARGET_FILE:sinew_cli>" SINEW_HAS_GLTF_EXPORT=$<TARGET_EXISTS:sinew::gltf_export>)
add_dependencies(sinew_cli_tests sinew_cli)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    set_source_files_properties(limits_test.cpp PROPERTIES COMPILE_DEFINITIONS SINEW_SANITIZED)
endif()
