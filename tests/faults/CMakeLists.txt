# It stands in front of a sanitizer's allocator, so it can't be built with one.
add_library(failing_malloc MODULE failing_malloc.c)
target_compile_options(failing_malloc PRIVATE -fno-sanitize=all -fno-builtin)
target_link_options(failing_malloc PRIVATE -fno-sanitize=all)
target_link_libraries(failing_malloc PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(failing_malloc PROPERTIES
                      PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
