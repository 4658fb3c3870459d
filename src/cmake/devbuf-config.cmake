# find_package(devbuf) defines devbuf::devbuf and, where they were built, devbuf::devbuf_static,
# devbuf::glsl and devbuf::archive.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/devbuf-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-shaders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-glsl-targets.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-archive-targets.cmake" OPTIONAL)
