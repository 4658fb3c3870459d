# Each file in conformance/ is a program that uses the public interface, and runs once in each
# configuration below. Each file in unit/ is a program that may reach inside, and runs once.

find_path(DEVBUF_CMOCKA_INCLUDE_DIR cmocka.h)
find_library(DEVBUF_CMOCKA_LIBRARY cmocka)
if(NOT DEVBUF_CMOCKA_INCLUDE_DIR OR NOT DEVBUF_CMOCKA_LIBRARY)
    message(FATAL_ERROR "The tests need cmocka (Debian and Ubuntu: libcmocka-dev). "
        "Install it, or configure with -DBUILD_TESTING=OFF.")
endif()
find_package(Threads REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(devbuf_test_support STATIC ${support_sources})
devbuf_warnings(devbuf_test_support)
target_compile_definitions(devbuf_test_support PRIVATE _GNU_SOURCE)
target_include_directories(devbuf_test_support PUBLIC
    . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(devbuf_test_support SYSTEM PUBLIC ${DEVBUF_CMOCKA_INCLUDE_DIR})
target_link_libraries(devbuf_test_support
    PUBLIC ${DEVBUF_CMOCKA_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} m)

if(DEVBUF_VULKAN)
    find_library(DEVBUF_VULKAN_LIBRARY vulkan HINTS ENV VULKAN_SDK PATH_SUFFIXES lib REQUIRED)
    target_sources(devbuf_test_support PRIVATE
        sharing/mapped.c ${PROJECT_SOURCE_DIR}/examples/application.c)
    target_include_directories(devbuf_test_support PUBLIC ${PROJECT_SOURCE_DIR}/examples)
    target_include_directories(devbuf_test_support SYSTEM PUBLIC ${DEVBUF_VULKAN_INCLUDE_DIR})
    target_link_libraries(devbuf_test_support PUBLIC ${DEVBUF_VULKAN_LIBRARY})
else()
    target_sources(devbuf_test_support PRIVATE sharing/absent.c)
endif()

function(devbuf_test_program target source library)
    add_executable(${target} ${source})
    devbuf_warnings(${target})
    target_link_libraries(${target} PRIVATE devbuf_test_support ${library})
endfunction()

# ThreadSanitizer is too slow for everything. It gets the programs that have "thread" in their name
# and, of other programs, the tests that do. Sets `out` to the filter for those, or to NONE.
function(devbuf_threaded_tests target out)
    get_target_property(sources ${target} SOURCES)
    list(GET sources 0 source)
    file(STRINGS ${source} threaded_tests REGEX "^TEST\\([a-z0-9_]*thread")
    if(target MATCHES "thread")
        set(${out} "" PARENT_SCOPE)
    elseif(threaded_tests)
        set(${out} thread PARENT_SCOPE)
    else()
        set(${out} NONE PARENT_SCOPE)
    endif()
endfunction()
add_custom_target(threaded_tests)

set(common_environment "")
if(DEVBUF_SANITIZE MATCHES "address")
    list(APPEND common_environment
        LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leak_suppressions.txt)
    # Unless the sanitizer replaces operator new, a stack ends there and names no layer.
    if(CMAKE_C_COMPILER_ID MATCHES "Clang")
        set(sanitized_new -fsanitize-link-c++-runtime stdc++)
        target_link_libraries(devbuf_test_support INTERFACE ${sanitized_new})
    endif()
endif()
if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    # qemu-user 7.2 aborts when the forked child of a threaded program starts a thread.
    list(APPEND common_environment "DEVBUF_TEST_EMULATOR=${emulator}" DEVBUF_TEST_SKIP=fork)
endif()

# The remaining arguments are NAME=value, for the environment. The validation layer reports only by
# printing, so its output is what fails a test.
function(devbuf_test name target label)
    if(label STREQUAL "vulkan" AND NOT DEVBUF_VULKAN)
        return()
    endif()
    set(environment ${common_environment} ${ARGN})
    if(DEVBUF_SANITIZE MATCHES "thread")
        devbuf_threaded_tests(${target} filter)
        if(filter STREQUAL "NONE")
            return()
        endif()
        add_dependencies(threaded_tests ${target})
        list(APPEND environment DEVBUF_TEST_FILTER=${filter})
        list(APPEND label threaded)
    endif()
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES
        LABELS "${label}"
        ENVIRONMENT "${environment}"
        FAIL_REGULAR_EXPRESSION "Validation (Error|Warning);VUID-;SYNC-HAZARD"
        SKIP_RETURN_CODE 77
        TIMEOUT 900)
endfunction()

set(cpu_levels scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    list(APPEND cpu_levels avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    list(APPEND cpu_levels neon)
endif()

# Kernels take five times as long to compile under a sanitizer. These builds test a single level,
# since all share their source, threads and locks, and so compile the others without it.
if(DEVBUF_SANITIZE MATCHES "thread" OR DEVBUF_COVERAGE)
    list(REMOVE_ITEM cpu_levels avx512)
    if(DEVBUF_COVERAGE)
        list(GET cpu_levels -1 cpu_levels)
    else()
        set(cpu_levels scalar)
    endif()
    list(APPEND common_environment DEVBUF_CPU=${cpu_levels})
    get_target_property(untested devbuf_objects SOURCES)
    list(FILTER untested INCLUDE REGEX "/family_[a-z0-9_]+\\.c$")
    list(FILTER untested EXCLUDE REGEX "_${cpu_levels}\\.c$")
    set_property(SOURCE ${untested} TARGET_DIRECTORY devbuf_objects
        APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
endif()

set(validation
    DEVBUF_TEST_VALIDATION=1
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    VK_LAYER_SETTINGS_PATH=${CMAKE_CURRENT_SOURCE_DIR}/support/vk_layer_settings.txt)
if(DEVBUF_SANITIZE MATCHES "thread")
    # The layer has races of its own, and its locks would hide the library's. ThreadSanitizer cannot
    # follow a child that starts threads where a driver's were before the fork.
    set(validation DEVBUF_TEST_SKIP=fork)
endif()

# These test what only the library's own memory does, such as putting off a copy.
set(about_the_pool buffers devices errors load memory ownership ownership_model resize threads)

# These compile a pipeline for nearly every case. The layer's core checks specialise and validate
# each one anew, which takes longer than a driver that finds it in its cache. So only the two plain
# configurations have those checks; a run that repeats their cases keeps the layer's others, such as
# synchronisation and the lifetimes of objects.
set(sweeps accuracy arithmetic axpy boxes casts checked_casts compress einsum expression_rows
    expressions expressions_model gather histogram matmul
    random reductions reductions_model scalar_operands scan scatter short_axes short_rows sort structure
    transposes view_chains)
set(without_core_checks VK_LAYER_DISABLES=VK_VALIDATION_FEATURE_DISABLE_CORE_CHECKS_EXT)

set(DEVBUF_TEST_DRIVER "" CACHE PATH "A folder with the manifest of a Vulkan driver to test on")
if(DEVBUF_TEST_DRIVER)
    # The system's validation layer may be too old for the extensions of such a driver.
    set(validation "")
    list(APPEND common_environment
        VK_DRIVER_FILES=${DEVBUF_TEST_DRIVER} GALLIVM_PERF=nopt DEVBUF_TEST_MATRIX_UNITS=1)
endif()

file(GLOB conformance_sources CONFIGURE_DEPENDS conformance/*.c)
if(WIN32)
    add_subdirectory(windows)
    return()
endif()
foreach(source IN LISTS conformance_sources)
    get_filename_component(name ${source} NAME_WE)
    devbuf_test_program(test_${name} ${source} devbuf)
    foreach(level IN LISTS cpu_levels)
        devbuf_test(${name}.host_${level} test_${name} host
            DEVBUF_TEST_DEVICE=host DEVBUF_CPU=${level})
    endforeach()
    set(first_run ${validation})
    set(second_run ${validation})
    if(name IN_LIST sweeps)
        list(APPEND second_run ${without_core_checks})
    endif()
    if(DEVBUF_SANITIZE)
        set(first_run ${second_run})
    endif()
    # These leave DEVBUF_TEST_DEVICE to the caller, who may name a particular Vulkan device.
    devbuf_test(${name}.vulkan test_${name} vulkan ${first_run})
    devbuf_test(${name}.vulkan_baseline test_${name} vulkan ${first_run}
        DEVBUF_TEST_BASELINE=1 DEVBUF_VULKAN_STAGING=1)
    if(DEVBUF_SANITIZE) # tests/sharing covers the same code there, in less time
        continue()
    elseif(NOT name IN_LIST about_the_pool)
        list(APPEND second_run DEVBUF_TEST_WRAPPED=1)
    endif()
    devbuf_test(${name}.vulkan_adopted test_${name} vulkan ${second_run} DEVBUF_TEST_ADOPTED=1)
    if(DEVBUF_VULKAN) # so that the second finds the first one's pipelines in the driver's cache
        set_tests_properties(${name}.vulkan_adopted PROPERTIES DEPENDS ${name}.vulkan)
    endif()
endforeach()

# Lavapipe spends half of a product's test on optimising kernels that then run for milliseconds.
get_property(product_tests DIRECTORY PROPERTY TESTS)
list(FILTER product_tests INCLUDE REGEX "^(matmul|einsum)\\.vulkan")
set_property(TEST ${product_tests} APPEND PROPERTY ENVIRONMENT GALLIVM_PERF=nopt)

# Neither configuration computes f64 without float controls. These tests cover it.
if(NOT DEVBUF_SANITIZE)
    set(loose ${validation} DEVBUF_TEST_LOOSE=1)
    devbuf_test(arithmetic.vulkan_loose test_arithmetic vulkan ${loose}
        DEVBUF_TEST_FILTER=every_operation)
    devbuf_test(accuracy.vulkan_loose test_accuracy vulkan ${loose} DEVBUF_TEST_FILTER=division)
    devbuf_test(axpy.vulkan_loose test_axpy vulkan ${loose})
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_sources)
    get_filename_component(name ${source} NAME_WE)
    file(STRINGS ${source} vulkan_includes REGEX "^#include \"vk/")
    if(vulkan_includes AND NOT DEVBUF_VULKAN)
        continue()
    endif()
    devbuf_test_program(unit_${name} ${source} devbuf_objects)
    devbuf_test(${name}.unit unit_${name} unit)
    # Whatever else the program needs.
    include(${CMAKE_CURRENT_SOURCE_DIR}/unit/${name}.cmake OPTIONAL)
endforeach()

include(drivers/tests.cmake OPTIONAL)
add_subdirectory(package)
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(cxx)
endif()
if(TARGET devbuf_archive)
    add_subdirectory(archive)
endif()

# These need a Vulkan device, or run the programs that the build makes.
if(DEVBUF_VULKAN AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(bench)
    add_subdirectory(interop)
    if(DEVBUF_SANITIZE MATCHES "thread")
        set(driver_races
            TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/race_suppressions.txt)
        list(APPEND validation ${driver_races})
        set_property(TEST events.vulkan events.vulkan_baseline
            APPEND PROPERTY ENVIRONMENT ${driver_races})
    endif()
    add_subdirectory(kernels)
    add_subdirectory(sharing)
    if(DEVBUF_BUILD_EXAMPLES)
        add_subdirectory(examples)
        add_subdirectory(manual)
    endif()
endif()

# Last, since the folders above make some of the seeds.
if(DEVBUF_FUZZ)
    add_subdirectory(fuzz)
endif()
