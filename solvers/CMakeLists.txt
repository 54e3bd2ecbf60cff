# libpuzzled, static and shared, and what is installed with it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(libpuzzled STATIC ${sources})
# The fast PuzzleScript engine is also compiled for wider vectors, and chooses at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(puzzlescript/fast/lanes_256.c PROPERTIES
                              COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2")
  set_source_files_properties(puzzlescript/fast/lanes_512.c PROPERTIES
                              COMPILE_OPTIONS "-mavx512f;-mbmi;-mbmi2")
endif()
set(map_folder ${CMAKE_CURRENT_SOURCE_DIR}/sokoban/level/maps)
file(GLOB maps RELATIVE ${map_folder} ${map_folder}/map*.txt)
embed_files(libpuzzled pz_built_in_maps ${map_folder} ${maps})
add_library(puzzled::puzzled ALIAS libpuzzled)
# Symbols are hidden unless a public header declares them: see PZ_BEGIN_DECLS.
set_target_properties(libpuzzled PROPERTIES OUTPUT_NAME puzzled EXPORT_NAME puzzled
                      POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_options(libpuzzled PRIVATE -fno-semantic-interposition)
set(public_headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(libpuzzled PUBLIC ${public_headers} PRIVATE .)
target_link_libraries(libpuzzled PUBLIC m)

# The same objects, as a shared library. SOVERSION rises when a layout or a prototype changes.
add_library(libpuzzled_shared SHARED $<TARGET_OBJECTS:libpuzzled>)
add_library(puzzled::shared ALIAS libpuzzled_shared)
set_target_properties(libpuzzled_shared PROPERTIES OUTPUT_NAME puzzled EXPORT_NAME shared
                      LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(libpuzzled_shared INTERFACE ${public_headers})
target_link_libraries(libpuzzled_shared PRIVATE m)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/puzzled)
install(TARGETS libpuzzled libpuzzled_shared EXPORT puzzled)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/puzzled TYPE INCLUDE)
install(EXPORT puzzled NAMESPACE puzzled:: FILE puzzled-config.cmake DESTINATION ${package_dir})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(puzzled-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/puzzled-config-version.cmake DESTINATION ${package_dir})

# Relative to the file itself, so that `cmake --install --prefix` works.
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${PROJECT_SOURCE_DIR}/scripts/cmake/puzzled.pc.in puzzled.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/puzzled.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
