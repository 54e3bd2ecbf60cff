pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(unit_tests ${sources})
target_compile_definitions(unit_tests PRIVATE
                           CORPUS_FOLDER="${PROJECT_SOURCE_DIR}/tests/fuzz/corpus")
target_link_libraries(unit_tests PRIVATE fuzz_targets PkgConfig::CHECK)
