find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.73)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET GLOBAL nettle)

# The service without its transport: the API, and the pool that runs it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS api/*.c work/*.c)
add_library(service STATIC ${sources} app/machine.c)
target_include_directories(service PUBLIC .)
target_link_libraries(service PUBLIC libpuzzled PkgConfig::JANSSON PkgConfig::EXPAT
                      PkgConfig::NETTLE Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS http/*.c)
add_executable(puzzled ${sources} app/log.c app/main.c app/settings.c app/sockets.c)
target_link_libraries(puzzled PRIVATE service PkgConfig::MICROHTTPD)
include(web/assets.cmake)
install(TARGETS puzzled)
