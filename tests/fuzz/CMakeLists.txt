# The properties, which the unit tests replay on the corpus with any compiler.
file(GLOB sources CONFIGURE_DEPENDS targets/*.c)
add_library(fuzz_targets STATIC ${sources} fuzz.c exchange.c)
target_include_directories(fuzz_targets PUBLIC .. ${PROJECT_SOURCE_DIR}/solvers)
target_link_libraries(fuzz_targets PUBLIC service)

add_library(fuzz_entry OBJECT entry.c)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(PUZZLED_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
