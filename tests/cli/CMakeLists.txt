sinew_add_test(cli
    SOURCES cli_test.cpp "${PROJECT_SOURCE_DIR}/tools/sinew/system.cpp"
    LINK sinew_mmd_writers sinew_zip_writer simdjson::simdjson)
target_compile_definitions(sinew_cli_tests PRIVATE
    SINEW_PROGRAM="$<TARGET_FILE:sinew_cli>" SINEW_HAS_GLTF_EXPORT=$<TARGET_EXISTS:sinew::gltf_export>)
add_dependencies(sinew_cli_tests sinew_cli)
