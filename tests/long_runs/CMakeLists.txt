sinew_add_test(long_runs
    SOURCES day_test.cpp "${PROJECT_SOURCE_DIR}/bench/heap_meter.cpp"
    LINK sinew::assembly sinew::physics)
