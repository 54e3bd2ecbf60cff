file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(libpuzzled STATIC ${sources})
set(map_folder ${CMAKE_CURRENT_SOURCE_DIR}/sokoban/maps)
file(GLOB maps RELATIVE ${map_folder} ${map_folder}/map*.txt)
embed_files(libpuzzled pz_built_in_maps ${map_folder} ${maps})
add_library(puzzled::puzzled ALIAS libpuzzled)
set_target_properties(libpuzzled PROPERTIES
                      OUTPUT_NAME puzzled EXPORT_NAME puzzled POSITION_INDEPENDENT_CODE ON)
target_compile_options(libpuzzled PRIVATE -fno-semantic-interposition)
target_include_directories(libpuzzled
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                           PRIVATE .)
target_link_libraries(libpuzzled PUBLIC m)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/puzzled)
install(TARGETS libpuzzled EXPORT puzzled)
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
