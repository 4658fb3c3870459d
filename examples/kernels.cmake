devbuf_example(saxpy_shader)
devbuf_embed_shader(saxpy_shader saxpy.comp)
if(TARGET devbuf::glsl)
    devbuf_example(saxpy_glsl)
    target_link_libraries(saxpy_glsl PRIVATE devbuf::glsl)
endif()

# The remaining arguments are the program's.
function(devbuf_kernel_example_test program case device expected)
    if(BUILD_TESTING AND TARGET ${program} AND NOT CMAKE_CROSSCOMPILING)
        add_test(NAME ${program}.${case} COMMAND ${program} ${ARGN})
        set_tests_properties(${program}.${case} PROPERTIES
            ENVIRONMENT DEVBUF_DEVICE=${device}
            PASS_REGULAR_EXPRESSION "^${expected}"
            FAIL_REGULAR_EXPRESSION Sanitizer)
        if(NOT "$ENV{CI}")
            set_tests_properties(${program}.${case} PROPERTIES
                SKIP_REGULAR_EXPRESSION "^devbuf_device_open:")
        endif()
    endif()
endfunction()
devbuf_kernel_example_test(saxpy_shader help host "usage: " --help)
devbuf_kernel_example_test(saxpy_shader host host "by the loop: 12 24 36 48\n$")
devbuf_kernel_example_test(saxpy_shader vulkan vulkan "by the shader: 12 24 36 48\n$")
devbuf_kernel_example_test(saxpy_glsl help host "usage: " --help)
devbuf_kernel_example_test(saxpy_glsl vulkan vulkan "..12, 24., .32, 44..\n$")
