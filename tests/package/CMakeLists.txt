# A sanitized library is not what gets installed: it needs the sanitizer's runtime.
if(DEVBUF_SANITIZE OR NOT DEVBUF_INSTALL)
    return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME package COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_package.py)
set(environment
    BUILD_DIR=${PROJECT_BINARY_DIR} LIB_DIR=${CMAKE_INSTALL_LIBDIR} VERSION=${PROJECT_VERSION}
    CC=${CMAKE_C_COMPILER} CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR})
set_tests_properties(package PROPERTIES ENVIRONMENT "${environment}")
