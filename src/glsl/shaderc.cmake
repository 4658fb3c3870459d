# Sets shaderc_libraries to the first way of linking shaderc that works, or to nothing.

include(CheckCSourceCompiles)
find_path(DEVBUF_SHADERC_INCLUDE_DIR shaderc/shaderc.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
set(shaderc_libraries "")

# Takes those of the named libraries that exist, as the parts of glslang differ between versions.
function(devbuf_try_shaderc way)
    set(libraries "")
    foreach(name IN LISTS ARGN)
        find_library(DEVBUF_GLSL_LIBRARY_${name} ${name} HINTS ENV VULKAN_SDK PATH_SUFFIXES lib)
        mark_as_advanced(DEVBUF_GLSL_LIBRARY_${name})
        if(DEVBUF_GLSL_LIBRARY_${name})
            list(APPEND libraries ${DEVBUF_GLSL_LIBRARY_${name}})
        endif()
    endforeach()
    if(shaderc_libraries OR NOT libraries OR NOT DEVBUF_SHADERC_INCLUDE_DIR)
        return()
    endif()
    if(way STREQUAL "STATIC")
        set(libraries -Wl,--start-group ${libraries} -Wl,--end-group stdc++ m)
    endif()
    set(CMAKE_REQUIRED_INCLUDES ${DEVBUF_SHADERC_INCLUDE_DIR})
    set(CMAKE_REQUIRED_LIBRARIES ${libraries} Threads::Threads)
    set(CMAKE_REQUIRED_QUIET ON)
    check_c_source_compiles([[
        #include <shaderc/shaderc.h>
        int main(void) { return !shaderc_compiler_initialize(); }
        ]] DEVBUF_SHADERC_LINKS_${way})
    if(DEVBUF_SHADERC_LINKS_${way})
        set(shaderc_libraries ${libraries} PARENT_SCOPE)
    elseif(way STREQUAL "STATIC")
        unset(DEVBUF_SHADERC_LINKS_STATIC CACHE) # to try again once the rest is installed
    endif()
endfunction()

devbuf_try_shaderc(SHARED shaderc_shared shaderc)
# Debian 12's shared library has undefined symbols, and its "combined" archive combines nothing.
devbuf_try_shaderc(STATIC shaderc_combined glslang MachineIndependent OSDependent OGLCompiler
    GenericCodeGen SPIRV SPIRV-Tools-opt SPIRV-Tools)
