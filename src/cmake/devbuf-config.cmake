# find_package(devbuf) defines devbuf::devbuf and, where they were built, the static and the GLSL
# libraries' targets.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/devbuf-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-shaders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-glsl-targets.cmake" OPTIONAL)
