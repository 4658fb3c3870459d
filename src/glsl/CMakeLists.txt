# libdevbuf-glsl, which uses only the public calls of libdevbuf.

set(DEVBUF_GLSL AUTO CACHE STRING "Build libdevbuf-glsl: ON, OFF, or AUTO for where shaderc is found")
set_property(CACHE DEVBUF_GLSL PROPERTY STRINGS AUTO ON OFF)

# Apart from the rest, so that it can be fuzzed without shaderc.
set(parser_sources message.c parameters.c)
add_library(devbuf_glsl_parser OBJECT EXCLUDE_FROM_ALL ${parser_sources})
devbuf_library_settings(devbuf_glsl_parser)
target_include_directories(devbuf_glsl_parser PUBLIC
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)

if(NOT DEVBUF_GLSL)
    return()
endif()
include(shaderc.cmake)
if(NOT shaderc_libraries)
    set(advice "(Debian and Ubuntu: g++, libshaderc-dev and glslang-dev)")
    if(NOT DEVBUF_GLSL STREQUAL "AUTO")
        message(FATAL_ERROR "libdevbuf-glsl needs a shaderc that links ${advice}.")
    endif()
    message(STATUS "libdevbuf-glsl is left out, for want of a shaderc that links ${advice}")
    return()
endif()

set(template_files ${PROJECT_SOURCE_DIR}/shaders/memory.glsl ${CMAKE_CURRENT_SOURCE_DIR}/item.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${template_files})
set(template "")
foreach(file IN LISTS template_files)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
    string(REPLACE "0x0a," "0x0a,\n" bytes ${bytes})
    string(APPEND template ${bytes})
endforeach()
file(CONFIGURE OUTPUT item_template.c @ONLY
    CONTENT "const unsigned char glsl_item_template[] = {\n@template@0};\n")

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources ${parser_sources})
add_library(devbuf_glsl SHARED ${sources} ${CMAKE_CURRENT_BINARY_DIR}/item_template.c)
add_library(devbuf::glsl ALIAS devbuf_glsl)
devbuf_library_settings(devbuf_glsl)
target_include_directories(devbuf_glsl SYSTEM PRIVATE ${DEVBUF_SHADERC_INCLUDE_DIR})
target_link_libraries(devbuf_glsl
    PUBLIC devbuf
    PRIVATE devbuf_glsl_parser ${shaderc_libraries} Threads::Threads)
set_target_properties(devbuf_glsl PROPERTIES
    OUTPUT_NAME devbuf-glsl EXPORT_NAME glsl INSTALL_RPATH $ORIGIN
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
get_target_property(link_options devbuf LINK_OPTIONS)
target_link_options(devbuf_glsl PRIVATE ${link_options})

if(DEVBUF_INSTALL)
    install(TARGETS devbuf_glsl EXPORT devbuf-glsl-targets)
    install(EXPORT devbuf-glsl-targets NAMESPACE devbuf::
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/devbuf)
    configure_file(devbuf-glsl.pc.in devbuf-glsl.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/devbuf-glsl.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
