add_dependencies(unit_unloading devbuf)
target_compile_definitions(unit_unloading PRIVATE
    LIBRARY_FROM_PROGRAM="../lib/$<TARGET_SONAME_FILE_NAME:devbuf>")
