# Each NAME.c here is a libFuzzer program, bin/fuzz_NAME. Its test is a short run with a fixed seed;
# for a real search, give the program the same folders and no limit.

if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "The fuzzers need Clang: use the preset fuzz, or -DDEVBUF_FUZZ=OFF.")
endif()

set(libraries devbuf_objects)
if(TARGET devbuf_glsl_parser)
    target_compile_options(devbuf_glsl_parser PRIVATE -fsanitize=fuzzer-no-link)
    list(APPEND libraries devbuf_glsl_parser)
endif()

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(fuzz_${name} ${source})
    devbuf_warnings(fuzz_${name})
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE ${libraries})
    add_dependencies(fuzzers fuzz_${name})

    set(seeds ${PROJECT_SOURCE_DIR}/tests/fixtures)
    foreach(folder ${PROJECT_BINARY_DIR}/fuzz_seeds/${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}_seeds)
        if(IS_DIRECTORY ${folder})
            set(seeds ${folder})
        endif()
    endforeach()
    # libFuzzer writes what it finds to the first folder, which therefore is not the seeds'.
    set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name}_corpus)
    file(MAKE_DIRECTORY ${corpus})
    add_test(NAME ${name}.fuzz
        COMMAND fuzz_${name} -seed=1 -max_total_time=10 -timeout=60 ${corpus} ${seeds})
    set_tests_properties(${name}.fuzz PROPERTIES LABELS fuzz)
endforeach()
