# An application links the Vulkan loader, which the library itself does not.
find_library(DEVBUF_VULKAN_LIBRARY vulkan HINTS ENV VULKAN_SDK PATH_SUFFIXES lib)
if(NOT DEVBUF_VULKAN_LIBRARY)
    return()
endif()
find_package(Threads REQUIRED)
devbuf_example(frames application.c command_line.c)
target_include_directories(frames SYSTEM PRIVATE ${DEVBUF_VULKAN_INCLUDE_DIR})
target_link_libraries(frames PRIVATE ${DEVBUF_VULKAN_LIBRARY} Threads::Threads)
