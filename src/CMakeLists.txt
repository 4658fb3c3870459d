find_package(Threads REQUIRED)

# The loader is opened at run time, so only the headers are needed.
find_path(DEVBUF_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
if(NOT DEVBUF_VULKAN_INCLUDE_DIR)
    message(FATAL_ERROR "The Vulkan headers are missing (Debian and Ubuntu: libvulkan-dev).")
endif()

# Unit tests link these objects directly, to reach what the shared library hides.
file(GLOB sources CONFIGURE_DEPENDS base/*.c backend/*.c api/*.c vk/*.c io/*.c)
add_library(devbuf_objects OBJECT ${sources})
devbuf_library_settings(devbuf_objects)
target_include_directories(devbuf_objects PUBLIC
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders
    ${PROJECT_BINARY_DIR}/shaders)
target_include_directories(devbuf_objects SYSTEM PUBLIC ${DEVBUF_VULKAN_INCLUDE_DIR})
target_link_libraries(devbuf_objects
    PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m
    INTERFACE devbuf_shaders $<TARGET_OBJECTS:devbuf_shaders>)

add_subdirectory(host)

set(version_script ${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map)
add_library(devbuf SHARED)
add_library(devbuf::devbuf ALIAS devbuf)
target_link_libraries(devbuf PRIVATE devbuf_objects)
target_include_directories(devbuf PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(devbuf PUBLIC c_std_11)
set_target_properties(devbuf PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${version_script})
target_link_options(devbuf PRIVATE
    LINKER:--version-script=${version_script}
    LINKER:-Bsymbolic-functions
    LINKER:--as-needed
    # Worker threads and fork handlers point into the library, so dlclose must leave it mapped.
    LINKER:-z,nodelete)
# Clang leaves a sanitizer's symbols for the executable to supply.
if(NOT DEVBUF_SANITIZE)
    target_link_options(devbuf PRIVATE LINKER:--no-undefined)
endif()

add_subdirectory(glsl)
