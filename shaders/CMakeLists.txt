# Compiles, validates and embeds the modules. A shader declares each of its own with a line
#     // MODULE(name, "defines")
# which the backend then knows as MODULE_name. A device must have all that a module declares, so
# what needs an optional feature is a module of its own.

add_library(devbuf_shaders OBJECT)
devbuf_library_settings(devbuf_shaders)

file(GLOB sources CONFIGURE_DEPENDS *.comp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(list "")
foreach(source IN LISTS sources)
    file(STRINGS ${source} modules REGEX "^// MODULE")
    foreach(module IN LISTS modules)
        if(NOT module MATCHES "^// MODULE\\(([a-z0-9_]+), \"([^\"]*)\"\\)")
            message(FATAL_ERROR "${source}: expected // MODULE(name, \"defines\"), got ${module}")
        endif()
        string(APPEND list "MODULE(${CMAKE_MATCH_1})\n")
        separate_arguments(defines UNIX_COMMAND "${CMAKE_MATCH_2}")
        devbuf_embed_shader(devbuf_shaders ${source} NAME spirv_${CMAKE_MATCH_1} OPTIMIZE
            OPTIONS ${defines} -I${CMAKE_CURRENT_SOURCE_DIR})
    endforeach()
endforeach()
file(CONFIGURE OUTPUT modules.h CONTENT "@list@" @ONLY)
