target_compile_definitions(unit_fixtures PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
