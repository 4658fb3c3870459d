devbuf_example(planar_image command_line.c output_file.c)

if(BUILD_TESTING)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME example_planar_image COMMAND Python3::Interpreter -B
        ${PROJECT_SOURCE_DIR}/tests/examples/test_planar_image.py)
    set_tests_properties(example_planar_image PROPERTIES
        ENVIRONMENT EXAMPLES_DIR=$<TARGET_FILE_DIR:planar_image>)
endif()
