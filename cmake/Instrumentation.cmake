# With SINEW_INSTRUMENT, the libraries guide libFuzzer and count the lines that they run. Sanitizers come from
# the preset's flags, so that one build serves the sanitized tests, the fuzzers and coverage.

if(SINEW_INSTRUMENT)
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_GENERATOR MATCHES "^Ninja" OR NOT PROJECT_IS_TOP_LEVEL)
        message(FATAL_ERROR "SINEW_INSTRUMENT needs Clang and Ninja, with Sinew at top level. Use the sanitize preset.")
    endif()
    # ccache sees only the list's name, so that is relative to the build and changes with the contents.
    file(MD5 "${CMAKE_CURRENT_LIST_DIR}/instrumentation_ignores.txt" sinew_ignores)
    set(sinew_ignores "ignores-${sinew_ignores}.txt")
    configure_file("${CMAKE_CURRENT_LIST_DIR}/instrumentation_ignores.txt" "${sinew_ignores}" COPYONLY)
    add_compile_options(-fsanitize-ignorelist=${sinew_ignores} -ffile-compilation-dir=.)
    # A C program carries the sanitizers' runtime for the C++ in the library that it loads.
    add_link_options("$<$<LINK_LANGUAGE:C>:-fsanitize-link-c++-runtime;-lstdc++>")
endif()

function(sinew_instrument target)
    if(SINEW_INSTRUMENT)
        # Counts are kept only where LLVM_PROFILE_FILE asks for them.
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link
            -fprofile-instr-generate=/dev/null -fcoverage-mapping -fprofile-list=${sinew_ignores})
        target_link_options(${target} PUBLIC -fprofile-instr-generate)
    endif()
endfunction()
