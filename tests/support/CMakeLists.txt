add_library(sinew_test_support INTERFACE)
target_link_libraries(sinew_test_support INTERFACE sinew::core)
target_compile_definitions(sinew_test_support INTERFACE SINEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(SINEW_PRECOMPILE_HEADERS)
    sinew_precompile_headers(test filesystem fstream random sstream thread gmock/gmock.h gtest/gtest.h)
    target_link_libraries(sinew_test_headers PRIVATE GTest::gmock GTest::gtest_main)
    sinew_test_code(sinew_test_headers)
endif()

# Replaces operator new, so only programs that count allocations link it.
add_library(sinew_allocation_counter OBJECT allocation_counter.cpp)
sinew_configure_target(sinew_allocation_counter)

# Writes PMX and VMD files, for the tests of their readers and of the program.
add_library(sinew_mmd_writers OBJECT mmd_writers.cpp)
sinew_configure_target(sinew_mmd_writers)
target_link_libraries(sinew_mmd_writers PUBLIC glm::glm)
sinew_test_code(sinew_mmd_writers)

# Serves files over HTTP on 127.0.0.1, for the tests of loading from a URL.
find_package(Threads REQUIRED)
add_library(sinew_loopback_server OBJECT loopback_server.cpp)
sinew_configure_target(sinew_loopback_server)
target_link_libraries(sinew_loopback_server PRIVATE Threads::Threads)
sinew_test_code(sinew_loopback_server)

if(NOT TARGET ZLIB::ZLIB)
    return()
endif()

# Writes zip archives, sound and unsound.
add_library(sinew_zip_writer OBJECT zip_writer.cpp)
sinew_configure_target(sinew_zip_writer)
target_link_libraries(sinew_zip_writer PUBLIC ZLIB::ZLIB)
sinew_test_code(sinew_zip_writer)
