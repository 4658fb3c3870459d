# Compiles, validates and embeds the modules. A shader declares each of its own with a line
#     // MODULE(name, "defines")
# which the backend then knows as MODULE_name. A device must have all that a module declares, so
# what needs an optional feature is a module of its own.

find_program(DEVBUF_GLSLC glslc HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
find_program(DEVBUF_GLSLANG NAMES glslangValidator glslang HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
find_program(DEVBUF_SPIRV_OPT spirv-opt HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
find_program(DEVBUF_SPIRV_VAL spirv-val HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)
if(NOT DEVBUF_GLSLC AND NOT DEVBUF_GLSLANG)
    message(FATAL_ERROR "No GLSL compiler was found (Debian and Ubuntu: glslc or glslang-tools).")
endif()
if(NOT DEVBUF_SPIRV_VAL OR NOT (DEVBUF_GLSLC OR DEVBUF_SPIRV_OPT))
    message(FATAL_ERROR "The SPIR-V tools are missing (Debian and Ubuntu: spirv-tools).")
endif()

set(environment vulkan1.2)
set(embed_script ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

file(GLOB includes CONFIGURE_DEPENDS *.glsl *.h)

add_library(devbuf_shaders OBJECT)
devbuf_library_settings(devbuf_shaders)

function(devbuf_add_module name source defines)
    set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
    set(embedded ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv.c)
    separate_arguments(flags UNIX_COMMAND "${defines}")
    list(APPEND flags -I${CMAKE_CURRENT_SOURCE_DIR} -o ${spirv} ${source})
    if(DEVBUF_GLSLC)
        set(compile COMMAND ${DEVBUF_GLSLC} --target-env=${environment} -O ${flags})
    else()
        set(compile
            COMMAND ${DEVBUF_GLSLANG} --target-env ${environment} --quiet ${flags}
            COMMAND ${DEVBUF_SPIRV_OPT} --target-env=${environment} -O -o ${spirv} ${spirv})
    endif()
    add_custom_command(OUTPUT ${embedded} BYPRODUCTS ${spirv}
        ${compile}
        COMMAND ${DEVBUF_SPIRV_VAL} --target-env ${environment} ${spirv}
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=spirv_${name} -DINPUT=${spirv} -DOUTPUT=${embedded}
            -P ${embed_script}
        DEPENDS ${source} ${includes} ${embed_script}
        COMMENT "Compiling shader ${name}"
        VERBATIM)
    target_sources(devbuf_shaders PRIVATE ${embedded})
endfunction()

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
        devbuf_add_module(${CMAKE_MATCH_1} ${source} "${CMAKE_MATCH_2}")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT modules.h CONTENT "@list@" @ONLY)
