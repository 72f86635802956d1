# Packs this build, unpacks the tarball somewhere else, and builds and runs consumers of it.

include("${CMAKE_CURRENT_LIST_DIR}/script_test.cmake")

set(prefix "${scratch}/moved")
set(samples "${prefix}/share/sinew/examples/assets")
run(SUCCEEDS COMMAND "${CMAKE_CPACK_COMMAND}" --config "${BUILD}/CPackConfig.cmake" -C "${CONFIG}" -G TGZ -B "${scratch}")
file(GLOB tarball "${scratch}/sinew-*.tar.gz")
file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${scratch}")
string(REGEX REPLACE "\\.tar\\.gz$" "" unpacked "${tarball}")
file(RENAME "${unpacked}" "${prefix}")
run(SUCCEEDS COMMAND "${prefix}/bin/sinew" info "${samples}/sample.pmx")

file(GLOB_RECURSE package_files "${prefix}/*.cmake" "${prefix}/*.pc")
foreach(file IN LISTS package_files)
    file(READ "${file}" text)
    foreach(folder IN ITEMS "${SOURCE}/" "${BUILD}/")
        string(FIND "${text}" "${folder}" position)
        if(NOT position EQUAL -1)
            message(FATAL_ERROR "${file} names ${folder}")
        endif()
    endforeach()
endforeach()

set(consumer "${scratch}/consumer")
set(build "${scratch}/build")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer" DESTINATION "${scratch}" NO_SOURCE_PERMISSIONS)

# Sets `linked` to the libraries on the program's command line and those that it loads.
function(build_and_run program)
    build("${build}" --target ${program})
    string(REGEX MATCHALL "/lib[^/ \n]+\\.(a|so|dylib)| -l[^ \n]+" linked "${output}")
    run(SUCCEEDS COMMAND "${build}/${program}" ${ARGN})
    if(CMAKE_HOST_LINUX)
        run(SUCCEEDS COMMAND ldd "${build}/${program}")
        string(REGEX MATCHALL "lib[^/ \n]+\\.so" loaded "${output}")
    endif()
    set(linked "${linked};${loaded}" PARENT_SCOPE)
endfunction()

# The runtime alone, with the other components' dependencies out of reach.
configure("${consumer}" "${build}" SUCCEEDS WITH "-Dsinew_ROOT=${prefix}" -DCOMPONENTS=runtime
    ${without_simdjson_and_bullet} -DCMAKE_DISABLE_FIND_PACKAGE_Iconv=ON PRINTS "Imported: sinew::core sinew::runtime.")
build_and_run(pose_arm)
if(NOT linked MATCHES "sinew_runtime")
    message(FATAL_ERROR "The runtime is not among the linked libraries: ${linked}")
endif()
list(FILTER linked EXCLUDE REGEX "sinew_(core|runtime)\\.")
if(linked MATCHES "sinew|simdjson|tinygltf|Bullet|LinearMath")
    message(FATAL_ERROR "A program that asked for the runtime alone links ${linked}")
endif()

# A reader brings its own dependencies, and no other's.
configure("${consumer}" "${build}" SUCCEEDS WITH "-DCOMPONENTS=runtime mmd" -DCMAKE_DISABLE_FIND_PACKAGE_Iconv=OFF)
build_and_run(read_pmx "${samples}/sample.pmx")

# A server that reads every format, and only needs bones.
configure("${consumer}" "${scratch}/server" SUCCEEDS WITH "-Dsinew_ROOT=${prefix}" "-DCOMPONENTS=runtime readers"
    PRINTS "Samples: ${samples}.")
block(PROPAGATE linked)
    set(build "${scratch}/server")
    build_and_run(play_sample "${samples}")
endblock()
if(linked MATCHES "sinew_(image|render_gl|physics)|stb|epoxy|libE?GL|Bullet|LinearMath")
    message(FATAL_ERROR "A program that only needs bones links ${linked}")
endif()

configure("${consumer}" "${build}" FAILS WITH "-DCOMPONENTS=runtime fbx"
    PRINTS "component \"fbx\" does not exist. The components are: core, runtime")
configure("${consumer}" "${build}" SUCCEEDS WITH "-DCOMPONENTS=runtime OPTIONAL_COMPONENTS fbx")

# A static library needs its private dependencies at link time; a shared one has them linked in.
include("${SETTINGS}")
if(NOT BUILD_SHARED_LIBS)
    configure("${consumer}" "${build}" FAILS WITH -DCOMPONENTS=physics
        PRINTS "component \"physics\" needs bullet (Debian: libbullet-dev), which was not found")
endif()

# With none named, all of them.
configure("${consumer}" "${build}" SUCCEEDS WITH -DCOMPONENTS= "-UCMAKE_DISABLE_FIND_PACKAGE_*"
    PRINTS sinew::physics sinew::readers)

# From C, with no CMake.
find_program(pkg_config pkg-config REQUIRED)
set(ENV{PKG_CONFIG_PATH} "${prefix}/${LIBRARY_FOLDER}/pkgconfig")
run(SUCCEEDS COMMAND "${pkg_config}" --cflags --libs sinew)
separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${output}")
run(SUCCEEDS COMMAND "${pkg_config}" --variable=sampledir sinew)
string(STRIP "${output}" sample_folder)
run(SUCCEEDS COMMAND "${CMAKE_C_COMPILER}" -std=c99 "${samples}/../c/main.c" "-DSAMPLE_FOLDER=\"${sample_folder}/\""
    ${flags} "-Wl,-rpath,${prefix}/${LIBRARY_FOLDER}" -o "${scratch}/from_c")
run(SUCCEEDS COMMAND "${scratch}/from_c" PRINTS "1.0 s  left foot at")

# The .deb puts the same files in /usr, and asks for what they need.
include("${BUILD}/CPackConfig.cmake")
if(DEB IN_LIST CPACK_GENERATOR)
    run(SUCCEEDS COMMAND "${CMAKE_CPACK_COMMAND}" --config "${BUILD}/CPackConfig.cmake" -C "${CONFIG}" -G DEB -B "${scratch}")
    file(GLOB deb "${scratch}/sinew_*.deb")
    run(SUCCEEDS COMMAND dpkg-deb --field "${deb}" Depends PRINTS libglm-dev libstdc++6)
    run(SUCCEEDS COMMAND dpkg-deb --contents "${deb}"
        PRINTS ./usr/bin/sinew ./usr/include/sinew/sinew.h /pkgconfig/sinew.pc /cmake/sinew/sinew-config.cmake)
endif()

file(REMOVE_RECURSE "${scratch}")
