# find_package(devbuf) defines the target devbuf::devbuf.
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-shaders.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-glsl-targets.cmake" OPTIONAL)
