sinew_find_dependencies(benchmarks)
set(needs sinew::readers sinew::physics sinew::assembly benchmark::benchmark)
sinew_check_needs(sinew_bench available ${needs})
if(NOT available)
    return()
endif()

find_package(Threads REQUIRED)
sinew_add_program(sinew_bench
    SOURCES agreement.cpp assembly_jobs.cpp baked_job.cpp crowd_jobs.cpp generated.cpp generated_files.cpp growth.cpp
        heap_meter.cpp inputs.cpp instance_jobs.cpp main.cpp memory_jobs.cpp scale.cpp sinew_jobs.cpp workloads.cpp
    LINK ${needs} Threads::Threads)
target_compile_definitions(sinew_bench PRIVATE SINEW_SAMPLE_DIR="${PROJECT_SOURCE_DIR}/examples/assets")
if(TARGET sinew::gltf_export)
    target_link_libraries(sinew_bench PRIVATE sinew::gltf_export)
endif()
set_source_files_properties(scale.cpp PROPERTIES
    COMPILE_DEFINITIONS SINEW_HAS_GLTF_EXPORT=$<TARGET_EXISTS:sinew::gltf_export>)
add_subdirectory(peers)
