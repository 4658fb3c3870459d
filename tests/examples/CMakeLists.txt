find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(suite IN ITEMS Saxpy SaxpyMinimal Devices CastFile)
    add_test(NAME example_${suite}
        COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_examples.py ${suite})
    set_tests_properties(example_${suite} PROPERTIES
        ENVIRONMENT EXAMPLES_DIR=$<TARGET_FILE_DIR:saxpy>)
endforeach()
