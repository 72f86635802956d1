# How Sinew's libraries, programs and tests are declared. Every setting is on a target, so a host
# that adds this project keeps its own flags.

function(sinew_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    # Private headers are included by their path from the root, as in "src/report.hpp".
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
endfunction()

function(sinew_strict_warnings target)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow
            "$<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast;-Wnon-virtual-dtor>"
            # g++ 12 reports overlaps that aren't there in plain std::string code.
            $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${SINEW_WARNINGS_AS_ERRORS})
endfunction()

# What the libraries' sources and their precompiled headers must agree on.
function(sinew_library_code target)
    set_target_properties(${target} PROPERTIES
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)
    sinew_strict_warnings(${target})
    sinew_instrument(${target})
endfunction()

# The code under test is optimised; the tests themselves only need to compile quickly.
function(sinew_test_code target)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
endfunction()

# If a need is missing, keeps the target out of the build and returns from the calling function. The target
# still exists, so that its folder may set properties on it.
macro(sinew_return_unless_available target shown_name)
    sinew_check_needs(${shown_name} available ${ARGN})
    if(NOT available)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
        return()
    endif()
endmacro()

# sinew_add_library(NAME [SEALED] SOURCES file... [PUBLIC target...] [PRIVATE target...]) declares a component:
# the target sinew::NAME, its installation and its entry in the package. If a dependency is missing
# there is no sinew::NAME, so link an optional component as $<TARGET_NAME_IF_EXISTS:sinew::NAME>.
# A sealed one is always shared, and its users need neither C++ nor the components that it links.
function(sinew_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "SEALED" "" "SOURCES;PUBLIC;PRIVATE")
    set(target sinew_${name})
    if(arg_SEALED)
        add_library(${target} SHARED ${arg_SOURCES})
    else()
        add_library(${target} ${arg_SOURCES})
    endif()
    set_property(GLOBAL APPEND PROPERTY sinew_components ${name})
    cmake_language(DEFER CALL sinew_remember_imported_targets)

    sinew_return_unless_available(${target} sinew::${name} ${arg_PUBLIC} ${arg_PRIVATE})

    add_library(sinew::${name} ALIAS ${target})
    sinew_configure_target(${target})
    sinew_library_code(${target})
    sinew_use_precompiled_headers(${target} library)
    # A C++ struct may gain fields in a minor release, so its users compile again. C's structs state their size.
    set(binary_version ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(arg_SEALED)
        set(binary_version ${PROJECT_VERSION_MAJOR})
        set_property(TARGET ${target} PROPERTY INTERFACE_COMPILE_FEATURES)
        # The package loads each component that is linked by its alias, or exported.
        list(TRANSFORM arg_PRIVATE REPLACE "^sinew::(.+)" "$<BUILD_INTERFACE:sinew_\\1>")
    endif()
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${binary_version}
        DEFINE_SYMBOL SINEW_BUILDING_SHARED)
endfunction()

# sinew_add_program(NAME SOURCES file... LINK target...) makes bin/NAME.
function(sinew_add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    sinew_return_unless_available(${name} ${name} ${arg_LINK})

    sinew_configure_target(${name})
    sinew_strict_warnings(${name})
    if(arg_LINK MATCHES "sinew::")
        sinew_use_precompiled_headers(${name} program)
    endif()
    target_link_libraries(${name} PRIVATE ${arg_LINK})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endfunction()

# sinew_add_test(NAME SOURCES file... LINK target...) makes the GoogleTest program sinew_NAME_tests.
function(sinew_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    set(target sinew_${name}_tests)
    add_executable(${target} ${arg_SOURCES})
    sinew_return_unless_available(${target} ${target} ${arg_LINK})

    sinew_configure_target(${target})
    target_link_libraries(${target} PRIVATE ${arg_LINK} sinew_test_support GTest::gmock GTest::gtest_main)
    sinew_test_code(${target})
    sinew_use_precompiled_headers(${target} test)
    include(GoogleTest)
    gtest_discover_tests(${target} TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# sinew_add_fuzzer(NAME SOURCES file... LINK target...) makes the libFuzzer program bin/fuzz_NAME, with
# SINEW_INSTRUMENT. Otherwise the target only gives clang-tidy the sources' flags, and is not built.
function(sinew_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    set(target fuzz_${name})
    if(SINEW_INSTRUMENT)
        add_executable(${target} ${arg_SOURCES})
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
        set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    else()
        add_library(${target} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
    endif()
    sinew_return_unless_available(${target} ${target} ${arg_LINK})

    sinew_configure_target(${target})
    target_link_libraries(${target} PRIVATE ${arg_LINK} sinew::core)
    sinew_use_precompiled_headers(${target} program)
endfunction()
