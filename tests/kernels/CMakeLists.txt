# Tests of users' kernels. Their modules are embedded, so the programs run wherever they are copied.

add_library(devbuf_test_modules STATIC)
target_include_directories(devbuf_test_modules PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
set(seeds ${PROJECT_BINARY_DIR}/fuzz_seeds/spirv)
file(MAKE_DIRECTORY ${seeds})

# The remaining arguments are commands that write ${seeds}/${name}.spv.
function(devbuf_test_module name source)
    set(script ${PROJECT_SOURCE_DIR}/shaders/embed.cmake)
    add_custom_command(OUTPUT ${name}.c BYPRODUCTS ${seeds}/${name}.spv
        ${ARGN}
        COMMAND ${CMAKE_COMMAND} -DSYMBOL=${name} -DINPUT=${seeds}/${name}.spv -DOUTPUT=${name}.c
            -P ${script}
        DEPENDS ${source} ${script}
        VERBATIM)
    target_sources(devbuf_test_modules PRIVATE ${name}.c)
endfunction()

# Each of these shaders in each build: every compiler at hand, optimised and not, for two targets.
set(builds "")
foreach(compiler glslc glslang)
    string(TOUPPER DEVBUF_${compiler} program)
    if(NOT ${program} OR NOT DEVBUF_SPIRV_OPT)
        continue()
    endif()
    foreach(minor 0 2)
        foreach(level plain optimised)
            set(build ${compiler}_1_${minor}_${level})
            string(APPEND builds " X(${build})")
            foreach(shader bound addressed grid)
                set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader}.comp)
                set(spirv ${seeds}/${shader}_${build}.spv)
                set(command COMMAND ${${program}} -o ${spirv} ${source})
                if(compiler STREQUAL "glslc")
                    list(APPEND command --target-env=vulkan1.${minor})
                    set(optimise -O)
                else()
                    list(APPEND command --quiet --target-env vulkan1.${minor})
                    set(optimise COMMAND ${DEVBUF_SPIRV_OPT} -O -o ${spirv} ${spirv})
                endif()
                if(level STREQUAL "optimised")
                    list(APPEND command ${optimise})
                endif()
                devbuf_test_module(${shader}_${build} ${source} ${command})
            endforeach()
        endforeach()
    endforeach()
endforeach()
file(CONFIGURE OUTPUT builds.h CONTENT "#define FOR_EACH_BUILD(X)@builds@\n" @ONLY)

find_program(DEVBUF_SPIRV_AS spirv-as HINTS ENV VULKAN_SDK PATH_SUFFIXES bin REQUIRED)
set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/entries.spvasm)
devbuf_test_module(entries ${source}
    COMMAND ${DEVBUF_SPIRV_AS} --target-env vulkan1.0 -o ${seeds}/entries.spv ${source})
if(DEVBUF_FUZZ)
    cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}
        CALL add_dependencies fuzzers devbuf_test_modules)
endif()

function(devbuf_kernel_test name library)
    devbuf_test_program(test_${name} ${name}.c ${library})
    devbuf_test(${name}.vulkan test_${name} vulkan ${validation})
    devbuf_test(${name}.vulkan_baseline test_${name} vulkan ${validation}
        DEVBUF_TEST_BASELINE=1 DEVBUF_VULKAN_STAGING=1)
endfunction()

foreach(name kernels kernel_errors kernel_ordering)
    devbuf_kernel_test(${name} devbuf)
    target_link_libraries(test_${name} PRIVATE devbuf_test_modules)
    foreach(shader bound addressed grid count)
        devbuf_embed_shader(test_${name} shaders/${shader}.comp)
    endforeach()
endforeach()
foreach(case IMAGE SECOND_SET UNIFORM ARRAY DOUBLE CLOCK)
    string(TOLOWER ${case}_spirv name)
    devbuf_embed_shader(test_kernel_errors shaders/refused.comp NAME ${name} OPTIONS -D${case})
endforeach()

if(TARGET devbuf_glsl)
    devbuf_kernel_test(glsl devbuf_glsl)
    devbuf_kernel_test(item_kernels devbuf_glsl)
elseif(DEFINED ENV{CI} AND DEVBUF_GLSL AND DEVBUF_SHADERC_INCLUDE_DIR)
    message(FATAL_ERROR "shaderc is installed but does not link, so CI would skip libdevbuf-glsl.")
endif()
