sinew_find_dependencies(benchmarks)
set(needs sinew::readers sinew::physics sinew::assembly benchmark::benchmark)
sinew_check_needs(sinew_bench available ${needs})
if(NOT available)
    return()
endif()

find_package(Threads REQUIRED)
sinew_add_program(sinew_bench
    SOURCES agreement.cpp assembly_jobs.cpp baked_job.cpp crowd_jobs.cpp generated.cpp growth.cpp heap_meter.cpp
        inputs.cpp instance_jobs.cpp main.cpp memory_jobs.cpp sinew_jobs.cpp workloads.cpp
    LINK ${needs} Threads::Threads)
target_compile_definitions(sinew_bench PRIVATE SINEW_SAMPLE_DIR="${PROJECT_SOURCE_DIR}/examples/assets")
add_subdirectory(peers)
