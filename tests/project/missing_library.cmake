# A missing library leaves out just what needs it, unless that is required.

include("${CMAKE_CURRENT_LIST_DIR}/script_test.cmake")

set(build "${scratch}/build")
configure("${SOURCE}" "${build}" SUCCEEDS WITH ${without_simdjson_and_bullet} PRINTS
    "Leaving out sinew::physics. Not found: bullet (Debian: libbullet-dev)"
    "Leaving out sinew::readers. Not found: libxxhash (Debian: libxxhash-dev), simdjson (Debian: libsimdjson-dev)"
    "Leaving out sinew_cli."
    "Leaving out the other tests.")

# The package of such a build says why a component is absent, before it reads any installed target.
file(COPY "${build}/package/" "${SOURCE}/cmake/Dependencies.cmake" DESTINATION "${scratch}/package")
configure("${CMAKE_CURRENT_LIST_DIR}/consumer" "${scratch}/consumer" FAILS
    WITH "-Dsinew_DIR=${scratch}/package" -DCOMPONENTS=physics
    PRINTS "component \"physics\" was left out of this installation, which was built without bullet")

# The glTF reader does without Draco. The benchmarks are off, as assimp does not.
configure("${SOURCE}" "${scratch}/without_draco" SUCCEEDS
    WITH -DCMAKE_DISABLE_FIND_PACKAGE_draco=ON -DSINEW_BUILD_BENCHMARKS=OFF -DSINEW_REQUIRE=sinew::readers
    PRINTS "Leaving out sinew::draco. Not found: draco (Debian: libdraco-dev)")

configure("${SOURCE}" "${build}" FAILS WITH -DSINEW_REQUIRE=sinew::physics
    PRINTS "sinew::physics: bullet" "Leaving out sinew::gltf.")
configure("${SOURCE}" "${build}" FAILS WITH -DSINEW_REQUIRE=all PRINTS "sinew::physics: bullet" "sinew::gltf: simdjson")
configure("${SOURCE}" "${build}" FAILS WITH -USINEW_REQUIRE -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
    PRINTS "sinew::runtime: hwy")

file(REMOVE_RECURSE "${scratch}")
