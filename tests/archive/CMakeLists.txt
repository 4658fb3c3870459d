# libdevbuf-archive: through its calls, and through examples/weights against the real other sides.

# libzip calls mktime. Without a zone, glibc then looks for one each time, under a lock that
# ThreadSanitizer cannot see.
list(APPEND common_environment TZ=UTC)

foreach(name round_trips bad_files)
    devbuf_test_program(test_archive_${name} ${name}.c devbuf_archive)
    devbuf_test(archive_${name}.host test_archive_${name} host DEVBUF_TEST_DEVICE=host)
    devbuf_test(archive_${name}.vulkan test_archive_${name} vulkan ${validation})
    devbuf_test(archive_${name}.vulkan_baseline test_archive_${name} vulkan ${validation}
        DEVBUF_TEST_BASELINE=1 DEVBUF_VULKAN_STAGING=1)
endforeach()

if(NOT TARGET weights OR CMAKE_CROSSCOMPILING OR DEVBUF_SANITIZE MATCHES "thread")
    return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(environment WEIGHTS=$<TARGET_FILE:weights> ${common_environment})
if(NOT DEVBUF_SANITIZE)
    list(APPEND environment LIBRARY=$<TARGET_FILE:devbuf_archive>)
endif()
add_test(NAME archive_weights
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_weights.py)
set_tests_properties(archive_weights PROPERTIES ENVIRONMENT "${environment}")

# .ci/packages.sh makes build/peers. Without it the test uses what the system's Python has, and
# skips the rest.
find_program(python python3 HINTS ${PROJECT_SOURCE_DIR}/build/peers/bin /usr/bin NO_CACHE)
add_test(NAME archive_peers COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_peers.py)
set_tests_properties(archive_peers PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
