# The library, its headers, and the pkg-config and CMake files that find them. The installed tree
# holds no absolute path, so it can be moved.

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/devbuf)

install(TARGETS devbuf EXPORT devbuf-targets)
if(DEVBUF_BUILD_STATIC)
    install(TARGETS devbuf_static EXPORT devbuf-targets)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libdevbuf)

install(EXPORT devbuf-targets NAMESPACE devbuf:: DESTINATION ${package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/devbuf-config-version.cmake
    COMPATIBILITY SameMajorVersion)
file(GLOB package_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/devbuf-*.cmake)
install(FILES ${package_files} ${PROJECT_BINARY_DIR}/devbuf-config-version.cmake
    DESTINATION ${package_dir})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE pc_prefix)
# Appending an absolute directory, as some distributions give, replaces the prefix.
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/devbuf.pc.in ${PROJECT_BINARY_DIR}/devbuf.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/devbuf.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
