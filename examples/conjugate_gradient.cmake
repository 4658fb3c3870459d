devbuf_example(conjugate_gradient command_line.c)

if(BUILD_TESTING)
    add_test(NAME example_conjugate_gradient COMMAND conjugate_gradient --side 50)
    set_tests_properties(example_conjugate_gradient PROPERTIES
        PASS_REGULAR_EXPRESSION "correct to [0-9.e-]+ at all 2500 points")
endif()
