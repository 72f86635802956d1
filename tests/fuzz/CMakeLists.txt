sinew_check_needs("the fuzzer and the tests of damaged files" available
    sinew::assembly sinew::gltf_export sinew::image sinew_zip_writer)
if(NOT available)
    return()
endif()

# Every parser with its seeds and its checks, for the fuzzer and for the tests in tests/damage.
add_library(sinew_fuzzing STATIC
    checks.cpp containers.cpp exercise.cpp mutation.cpp parsers.cpp seeds.cpp ../gltf/writer.cpp)
sinew_configure_target(sinew_fuzzing)
target_link_libraries(sinew_fuzzing
    PUBLIC sinew::readers sinew::assembly sinew::physics sinew::gltf_export sinew::image
    PRIVATE sinew_test_support sinew_mmd_writers sinew_zip_writer GTest::gtest meshoptimizer::meshoptimizer
        PkgConfig::sinew_xxhash)
set_source_files_properties(parsers.cpp seeds.cpp ../gltf/writer.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

sinew_add_fuzzer(parsers SOURCES main.cpp LINK sinew_fuzzing)
