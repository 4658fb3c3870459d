include(${CMAKE_CURRENT_LIST_DIR}/../src/cmake/devbuf-embed.cmake)
