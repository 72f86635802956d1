add_subdirectory(demo)
add_subdirectory(own_reader)
add_subdirectory(sample_generator)
