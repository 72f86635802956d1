# Compares `sinew pose` with poses that other implementations computed, where a folder of them lies
# beside the checkout.

set(SINEW_REFERENCE_CLONES "$ENV{SINEW_REFERENCE_CLONES}" CACHE PATH
    "Git clones, each named owner+name, with the files of the reference cases that are otherwise skipped")

set(shared "${PROJECT_SOURCE_DIR}/../shared")
if(NOT EXISTS "${shared}/tools/check-references")
    return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(options "")
if(SINEW_REFERENCE_CLONES)
    set(options --clones "${SINEW_REFERENCE_CLONES}")
endif()

foreach(family IN ITEMS mmd gltf blockbench)
    file(GLOB cases CONFIGURE_DEPENDS "${shared}/references/${family}/*.json")
    add_test(NAME references.${family}
        COMMAND Python3::Interpreter "${shared}/tools/check-references" $<TARGET_FILE:sinew_cli> ${cases} ${options})
endforeach()
