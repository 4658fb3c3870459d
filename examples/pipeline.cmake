devbuf_example(pipeline command_line.c)

if(BUILD_TESTING)
    add_test(NAME example_pipeline COMMAND pipeline --length 1000003 --piece 128K)
    set_tests_properties(example_pipeline PROPERTIES
        PASS_REGULAR_EXPRESSION "correct in all 1000003 elements")
endif()
