# Installs the headers, each component that was built, the `sinew` program, the CMake package, the pkg-config
# file, the examples and the manual. Nothing installed names the prefix, so that can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Lets an installed target find Sinew's shared libraries wherever the prefix is moved.
function(sinew_set_install_rpath target own_folder)
    if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH to_libraries "${own_folder}" "${CMAKE_INSTALL_FULL_LIBDIR}")
        set_target_properties(${target} PROPERTIES
            INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")
    endif()
endfunction()

# The components and other libraries that a user of a component must have. A shared library's
# private dependencies are the loader's business, unless they are Sinew's own.
function(sinew_needs_of result target)
    sinew_names_in(linked ${target} LINK_LIBRARIES)
    list(FILTER linked INCLUDE REGEX "^sinew::")
    sinew_names_in(passed_on ${target} INTERFACE_LINK_LIBRARIES)
    set(needs "")
    foreach(name IN LISTS linked passed_on)
        if(TARGET "${name}" AND name MATCHES "::")
            list(APPEND needs ${name})
        endif()
    endforeach()
    list(REMOVE_DUPLICATES needs)
    set(${result} "${needs}" PARENT_SCOPE)
endfunction()

# The relative path from one installed folder to another.
function(sinew_path_between result from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH path "${from}" "${to}")
    set(${result} "${path}" PARENT_SCOPE)
endfunction()

function(sinew_install_pkg_config samples)
    set(folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
    sinew_path_between(to_headers "${folder}" "${CMAKE_INSTALL_INCLUDEDIR}")
    sinew_path_between(to_samples "${folder}" "${samples}")
    configure_file(cmake/sinew.pc.in package/sinew.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/package/sinew.pc" DESTINATION "${folder}")
endfunction()

function(sinew_install)
    # Laid out as in the checkout, so that their links to each other hold.
    set(share "${CMAKE_INSTALL_DATADIR}/sinew")
    set(examples "${share}/examples")
    install(DIRECTORY examples/ DESTINATION "${examples}"
        REGEX "/(sample_generator|__pycache__|build|examples/CMakeLists\\.txt)$" EXCLUDE)
    install(DIRECTORY docs DESTINATION "${share}")
    install(FILES LICENSE README.md DESTINATION "${share}")
    install(FILES LICENSE TYPE DOC)
    if(TARGET sinew::c)
        sinew_install_pkg_config("${examples}/assets")
    endif()

    set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sinew")
    get_property(components GLOBAL PROPERTY sinew_components)
    set(component_table "")
    foreach(name IN LISTS components)
        if(TARGET sinew::${name})
            sinew_set_install_rpath(sinew_${name} "${CMAKE_INSTALL_FULL_LIBDIR}")
            install(TARGETS sinew_${name} EXPORT sinew-${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
            install(EXPORT sinew-${name} NAMESPACE sinew:: FILE targets.cmake DESTINATION "${package_folder}/${name}")
            sinew_needs_of(needs sinew_${name})
            string(APPEND component_table "\n    set(needs_of_${name} \"${needs}\")")
        else()
            get_property(missing GLOBAL PROPERTY sinew_missing_for_sinew::${name})
            list(JOIN missing ", " missing)
            string(APPEND component_table "\n    set(built_without_${name} \"${missing}\")")
        endif()
    endforeach()

    sinew_path_between(to_samples "${package_folder}" "${examples}/assets")
    configure_file(cmake/sinew-config.cmake.in package/sinew-config.cmake @ONLY)
    write_basic_package_version_file(package/sinew-config-version.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES cmake/Dependencies.cmake "${PROJECT_BINARY_DIR}/package/sinew-config.cmake"
        "${PROJECT_BINARY_DIR}/package/sinew-config-version.cmake" DESTINATION "${package_folder}")
    install(DIRECTORY include/sinew TYPE INCLUDE)

    get_property(left_out GLOBAL PROPERTY sinew_left_out)
    if(TARGET sinew_cli AND NOT sinew_cli IN_LIST left_out)
        sinew_set_install_rpath(sinew_cli "${CMAKE_INSTALL_FULL_BINDIR}")
        install(TARGETS sinew_cli)
    endif()
endfunction()
