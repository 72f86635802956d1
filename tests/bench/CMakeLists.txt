sinew_add_test(bench SOURCES agreement_test.cpp heap_meter_test.cpp
    "${PROJECT_SOURCE_DIR}/bench/agreement.cpp" "${PROJECT_SOURCE_DIR}/bench/heap_meter.cpp")

# Every benchmark runs once, but for the larger size of `scale`, and every peer agrees. Nothing here is timed.
if(TARGET sinew_bench)
    add_test(NAME bench.without_corpus COMMAND sinew_bench --benchmark_min_time=0 "--benchmark_filter=-^scale/.*/x10")
    set_tests_properties(bench.without_corpus PROPERTIES ENVIRONMENT SINEW_CORPUS=)

    if(EXISTS "${PROJECT_SOURCE_DIR}/../shared/corpus")
        add_test(NAME bench.with_corpus COMMAND sinew_bench --benchmark_min_time=0 "--benchmark_filter=/(gene|knight|witch)")
        set_tests_properties(bench.with_corpus PROPERTIES
            ENVIRONMENT "SINEW_CORPUS=${PROJECT_SOURCE_DIR}/../shared/corpus"
            FAIL_REGULAR_EXPRESSION skipped)
    endif()
endif()
