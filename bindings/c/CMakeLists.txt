set(optional "")
set(definitions "")
foreach(name IN ITEMS physics image http draco)
    string(TOUPPER ${name} feature)
    list(APPEND definitions SINEW_HAS_${feature}=$<TARGET_EXISTS:sinew::${name}>)
    if(TARGET sinew::${name})
        list(APPEND optional sinew::${name})
    endif()
endforeach()

sinew_add_library(c SEALED
    SOURCES
        arguments.cpp crowd.cpp host_files.cpp instance.cpp library.cpp load.cpp materials.cpp model.cpp outfits.cpp
        overrides.cpp playing.cpp results.cpp
    PRIVATE sinew::assembly sinew::readers ${optional})

math(EXPR version "${PROJECT_VERSION_MAJOR} * 1000000 + ${PROJECT_VERSION_MINOR} * 1000 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(sinew_c PRIVATE SINEW_VERSION_NUMBER=${version} ${definitions})

# The C++ of the components, and of the libraries that they link, stays inside.
if(APPLE)
    target_link_options(sinew_c PRIVATE "LINKER:-exported_symbol,_sinew_*")
elseif(NOT WIN32)
    set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
    target_link_options(sinew_c PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(sinew_c PROPERTIES LINK_DEPENDS "${exports}")
endif()

if(SINEW_INSTRUMENT)
    # It looks for a handle's mark in whatever it is given.
    set_source_files_properties(library.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
