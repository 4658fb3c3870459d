# A user's project: against the installed package, or with -DREPOSITORY=URL through FetchContent.
# The tests copy it out of the checkout, and put some examples beside it.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(devbuf GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(devbuf)
else()
    find_package(devbuf 0.1 REQUIRED)
endif()

add_executable(with_shared saxpy_minimal.c)
target_link_libraries(with_shared PRIVATE devbuf::devbuf)
if(TARGET devbuf::devbuf_static)
    add_executable(with_static saxpy_minimal.c)
    target_link_libraries(with_static PRIVATE devbuf::devbuf_static)
endif()

if(WITH_WEIGHTS)
    add_executable(weights weights.c command_line.c)
    target_link_libraries(weights PRIVATE devbuf::archive)
endif()

if(WITH_KERNELS)
    add_executable(with_shader saxpy_shader.c)
    devbuf_embed_shader(with_shader saxpy.comp)
    target_link_libraries(with_shader PRIVATE devbuf::devbuf)
    if(TARGET devbuf::glsl)
        add_executable(with_glsl saxpy_glsl.c)
        target_link_libraries(with_glsl PRIVATE devbuf::glsl)
    endif()
endif()
