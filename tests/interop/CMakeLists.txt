# Tests against the real other side: NumPy and Halide. Neither is needed to build the library.

# A test that says what is missing, and counts as skipped; or as failed, where CI is set.
function(devbuf_missing_test name what)
    add_test(NAME ${name}
        COMMAND sh -c "echo '${what} is missing'; test \"\${CI:-0}\" = 0 && exit 77; exit 1")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# ---- NumPy ----

# Python cannot load a library that needs a sanitizer's runtime.
if(NOT DEVBUF_SANITIZE)
    # The system's packages are for the system's Python, which may not be the first in PATH.
    find_program(DEVBUF_NUMPY_PYTHON python3 HINTS /usr/bin DOC "A Python with NumPy, for tests")
    execute_process(COMMAND ${DEVBUF_NUMPY_PYTHON} -c "from numpy import from_dlpack"
        RESULT_VARIABLE lacks_numpy OUTPUT_QUIET ERROR_QUIET)
    if(NOT lacks_numpy)
        add_test(NAME numpy
            COMMAND ${DEVBUF_NUMPY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_numpy.py)
        set_tests_properties(numpy PROPERTIES ENVIRONMENT
            "DEVBUF_LIBRARY=$<TARGET_FILE:devbuf>;PYTHONPATH=${PROJECT_SOURCE_DIR}/examples")
    else()
        devbuf_missing_test(numpy "NumPy 1.23 or later (Debian: python3-numpy)")
    endif()

    # Debian has no ml_dtypes, so without the Python that .ci/packages.sh makes this test is left out.
    find_program(python python3 HINTS ${PROJECT_SOURCE_DIR}/build/peers/bin /usr/bin NO_CACHE)
    execute_process(COMMAND ${python} -c "import ml_dtypes"
        RESULT_VARIABLE lacks_ml_dtypes OUTPUT_QUIET ERROR_QUIET)
    if(NOT lacks_ml_dtypes)
        add_test(NAME ml_dtypes COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_ml_dtypes.py)
        set_tests_properties(ml_dtypes PROPERTIES ENVIRONMENT
            "DEVBUF_LIBRARY=$<TARGET_FILE:devbuf>;PYTHONPATH=${PROJECT_SOURCE_DIR}/examples")
    endif()
endif()

# ---- GLSL ----

if(TARGET devbuf_glsl)
    devbuf_test_program(test_item_8_bit_floats item_8_bit_floats.c devbuf_glsl)
    devbuf_test(item_8_bit_floats.vulkan test_item_8_bit_floats vulkan ${validation})
    devbuf_test(item_8_bit_floats.vulkan_baseline test_item_8_bit_floats vulkan ${validation}
        DEVBUF_TEST_BASELINE=1)
endif()

# ---- Halide ----

# Debian puts the version in the names.
set(halide_folders halide)
set(halide_libraries Halide)
foreach(version RANGE 14 30)
    list(APPEND halide_folders halide${version})
    list(APPEND halide_libraries Halide${version})
endforeach()
find_path(DEVBUF_HALIDE_INCLUDE_DIR Halide.h PATH_SUFFIXES ${halide_folders})
find_library(DEVBUF_HALIDE_LIBRARY NAMES ${halide_libraries})
find_program(DEVBUF_HALIDE_COMPILER NAMES c++ g++ clang++)
if(NOT DEVBUF_HALIDE_INCLUDE_DIR OR NOT DEVBUF_HALIDE_LIBRARY OR NOT DEVBUF_HALIDE_COMPILER)
    devbuf_missing_test(halide "Halide (Debian: libhalide14-0-dev and g++)")
    return()
endif()

# The generator is a tool, so it takes none of the project's flags or sanitizers.
get_filename_component(halide_library_dir ${DEVBUF_HALIDE_LIBRARY} DIRECTORY)
add_custom_command(OUTPUT halide_pipeline.o DEPENDS halide_pipeline.cpp VERBATIM
    COMMAND ${DEVBUF_HALIDE_COMPILER} -std=c++17 -I${DEVBUF_HALIDE_INCLUDE_DIR}
        ${CMAKE_CURRENT_SOURCE_DIR}/halide_pipeline.cpp ${DEVBUF_HALIDE_LIBRARY}
        -Wl,-rpath,${halide_library_dir} -o halide_generator
    COMMAND ./halide_generator halide_pipeline.o)
devbuf_test_program(test_halide halide.c devbuf)
target_sources(test_halide PRIVATE halide_pipeline.o)
target_include_directories(test_halide SYSTEM PRIVATE ${DEVBUF_HALIDE_INCLUDE_DIR})
devbuf_test(halide.host test_halide host DEVBUF_TEST_DEVICE=host)
devbuf_test(halide.vulkan test_halide vulkan ${validation})
