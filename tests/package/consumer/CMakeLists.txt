# A user's project: against the installed package, or with -DDEVBUF_SOURCE=... as a subproject.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(DEVBUF_SOURCE)
    add_subdirectory(${DEVBUF_SOURCE} devbuf)
else()
    find_package(devbuf 0.1 REQUIRED)
endif()
add_executable(consumer ../../../examples/saxpy_minimal.c)
target_link_libraries(consumer PRIVATE devbuf::devbuf)
