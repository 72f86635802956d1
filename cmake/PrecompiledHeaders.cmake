# With SINEW_PRECOMPILE_HEADERS, the headers that nearly every source reads are parsed once for each kind of
# target, as each kind has its own flags. Sources still include what they use: tools/lint reads them without these.

if(SINEW_PRECOMPILE_HEADERS)
    # CMake's prologue would make system headers of Sinew's, with no warnings and no coverage.
    set(CMAKE_PCH_PROLOGUE "")
endif()

# sinew_precompile_headers(KIND header...) makes the target sinew_KIND_headers, to be given its kind's flags.
function(sinew_precompile_headers kind)
    set(target sinew_${kind}_headers)
    set(headers
        algorithm array bit cassert charconv chrono cmath cstddef cstdint cstdio cstdlib cstring functional limits map
        memory memory_resource numbers numeric optional set span stdexcept stop_token string string_view tuple
        unordered_map unordered_set utility variant vector glm/glm.hpp glm/gtc/quaternion.hpp
        sinew/core/clip.hpp sinew/core/model.hpp ${ARGN})
    list(TRANSFORM headers REPLACE "(.+)" "<\\1>")

    file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
    target_precompile_headers(${target} PRIVATE ${headers})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(${target} PRIVATE glm::glm)
    sinew_configure_target(${target})

    # The result holds this checkout's paths, so ccache must neither store it nor hash it. Clang's preprocessor
    # reads the headers themselves, so a constant may stand in for its checksum.
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        file(CONFIGURE OUTPUT CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum CONTENT "${kind}")
    endif()
endfunction()

function(sinew_use_precompiled_headers target kind)
    if(NOT TARGET sinew_${kind}_headers)
        return()
    endif()
    target_precompile_headers(${target} REUSE_FROM sinew_${kind}_headers)
    if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache$")
        set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
            env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_PCH_EXTSUM=1 "${CMAKE_CXX_COMPILER_LAUNCHER}")
    endif()
endfunction()
