# A project that knows Sinew only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

separate_arguments(components UNIX_COMMAND "${COMPONENTS}")
find_package(sinew 1.0 REQUIRED COMPONENTS ${components})

get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^sinew::")
list(JOIN imported " " imported)
message(STATUS "Imported: ${imported}.")

add_executable(pose_arm pose_arm.cpp)
target_link_libraries(pose_arm PRIVATE sinew::runtime)

if(TARGET sinew::mmd)
    add_executable(read_pmx read_pmx.cpp)
    target_link_libraries(read_pmx PRIVATE sinew::runtime sinew::mmd)
endif()

if(TARGET sinew::readers)
    add_executable(play_sample play_sample.cpp)
    target_link_libraries(play_sample PRIVATE sinew::runtime sinew::readers)
    message(STATUS "Samples: ${sinew_SAMPLE_DIR}.")
endif()
