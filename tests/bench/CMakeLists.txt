find_package(PkgConfig REQUIRED)
find_package(Boost REQUIRED)
pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)

foreach(source grid_search.cpp grid_movement.cpp moving_ai.c prepared_grid.c one_box.c frogs.c
               tiles.c numbers.c sokoban_levels.c sokoban_solutions.c puzzlescript.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench_${name} ${source})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/solvers)
  target_link_libraries(bench_${name} PRIVATE libpuzzled)
endforeach()
set_target_properties(bench_grid_search bench_grid_movement
                      PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_link_libraries(bench_prepared_grid PRIVATE PkgConfig::TCOD)
target_link_libraries(bench_grid_search PRIVATE PkgConfig::TCOD Boost::boost)
target_link_libraries(bench_grid_movement PRIVATE Boost::boost)
target_sources(bench_puzzlescript PRIVATE ../unit/engine_agreement.c)
