# Adds each peer's adapter to sinew_bench. ozz-animation and saba are built outside this project.

set(SINEW_OZZ_DIR "" CACHE PATH "A checkout of ozz-animation, with a release build inside it")
set(SINEW_SABA_DIR "" CACHE PATH "A checkout of saba, with a release build inside it")
foreach(variable IN ITEMS SINEW_OZZ_DIR SINEW_SABA_DIR)
    if(NOT ${variable})
        # Into the cache, or the peer would vanish when CMake next runs without the variable.
        set_property(CACHE ${variable} PROPERTY VALUE "$ENV{${variable}}")
    endif()
endforeach()

# Finds the library NAME anywhere under a checkout, other than in a debug build.
function(sinew_find_peer_library result checkout name)
    file(GLOB_RECURSE files RELATIVE "${checkout}" "${checkout}/*${name}*")
    list(FILTER files INCLUDE REGEX "(^|/)(lib)?${name}(_r)?\\.(a|so|dylib|lib)$")
    list(FILTER files EXCLUDE REGEX "[Dd]ebug")
    if(NOT files)
        message(FATAL_ERROR "There is no release build of the library ${name} under ${checkout}.")
    endif()
    list(GET files 0 file)
    set(${result} "${checkout}/${file}" PARENT_SCOPE)
endfunction()

# saba's archive and Sinew both hold copies of glm's inline functions, from different versions and
# flags, and the linker would keep one for both. So link a copy in which saba's have other names.
function(sinew_keep_glm_apart result archive)
    set(copy "${CMAKE_CURRENT_BINARY_DIR}/libSaba.a")
    execute_process(COMMAND "${CMAKE_NM}" "${archive}" OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL " W _ZNK?3glm[^\n]+" symbols "${symbols}")
    list(REMOVE_DUPLICATES symbols)
    list(TRANSFORM symbols REPLACE " W (.+)" "--redefine-sym=\\1=\\1.saba")
    execute_process(COMMAND "${CMAKE_OBJCOPY}" --preserve-dates ${symbols} "${archive}" "${copy}"
        COMMAND_ERROR_IS_FATAL ANY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${archive}")
    set(${result} "${copy}" PARENT_SCOPE)
endfunction()

# sinew_add_peer(NAME SOURCES file... [INCLUDE folder...] LINK library...) defines SINEW_HAS_NAME too.
function(sinew_add_peer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDE;LINK")
    add_library(sinew_bench_${name} OBJECT ${arg_SOURCES})
    sinew_configure_target(sinew_bench_${name})
    sinew_strict_warnings(sinew_bench_${name})
    target_include_directories(sinew_bench_${name} SYSTEM PRIVATE ${arg_INCLUDE})
    target_link_libraries(sinew_bench_${name} PRIVATE ${arg_LINK})
    target_link_libraries(sinew_bench PRIVATE sinew_bench_${name})
    string(TOUPPER ${name} capitals)
    target_compile_definitions(sinew_bench_${name} INTERFACE SINEW_HAS_${capitals})
endfunction()

sinew_check_needs(sinew_bench_assimp available assimp::assimp)
if(available)
    sinew_add_peer(assimp SOURCES assimp.cpp LINK assimp::assimp)
endif()

if(SINEW_OZZ_DIR)
    set(libraries "")
    foreach(name IN ITEMS ozz_animation_offline ozz_animation ozz_geometry ozz_base)
        sinew_find_peer_library(library "${SINEW_OZZ_DIR}" ${name})
        list(APPEND libraries "${library}")
    endforeach()
    sinew_add_peer(ozz SOURCES ozz.cpp ozz_data.cpp INCLUDE "${SINEW_OZZ_DIR}/include" LINK sinew::core ${libraries})
endif()

if(SINEW_SABA_DIR)
    sinew_find_peer_library(library "${SINEW_SABA_DIR}" Saba)
    if(library MATCHES "\\.a$" AND CMAKE_OBJCOPY)
        sinew_keep_glm_apart(library "${library}")
    endif()
    sinew_add_peer(saba SOURCES saba.cpp
        INCLUDE "${SINEW_SABA_DIR}/src" "${SINEW_SABA_DIR}/external/glm/include"
            "${SINEW_SABA_DIR}/external/spdlog/include"
        LINK "${library}" PkgConfig::sinew_bullet Threads::Threads)
    set_target_properties(sinew_bench_saba PROPERTIES COMPILE_FEATURES cxx_std_17 CXX_STANDARD 17)
endif()
