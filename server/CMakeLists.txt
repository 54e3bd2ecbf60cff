find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.73)

set(assets openapi.yaml)
list(JOIN assets "," asset_names)
list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/)
set(embed ${PROJECT_SOURCE_DIR}/scripts/cmake/embed.cmake)
add_custom_command(OUTPUT assets.c DEPENDS ${assets} ${embed} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${asset_names}
                           -DOUTPUT=assets.c -P ${embed})

# The service without its transport: the API, and the pool that runs it.
file(GLOB sources CONFIGURE_DEPENDS api/*.c work/*.c)
add_library(service STATIC ${sources} app/machine.c assets.c)
target_include_directories(service PUBLIC .)
target_link_libraries(service PUBLIC libpuzzled PkgConfig::JANSSON Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS http/*.c)
add_executable(puzzled ${sources} app/log.c app/main.c app/settings.c app/sockets.c)
target_link_libraries(puzzled PRIVATE service PkgConfig::MICROHTTPD)
install(TARGETS puzzled)
