# find_package(devbuf) defines the target devbuf::devbuf.
include("${CMAKE_CURRENT_LIST_DIR}/devbuf-targets.cmake")
