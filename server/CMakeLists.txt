find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET GLOBAL libmicrohttpd>=0.9.73)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET GLOBAL nettle)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng>=1.6)
pkg_check_modules(FREETYPE REQUIRED IMPORTED_TARGET GLOBAL freetype2)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.35)
pkg_check_modules(HIREDIS REQUIRED IMPORTED_TARGET GLOBAL hiredis>=0.14)
find_library(UNISTRING unistring REQUIRED)
find_file(PUZZLED_FONT DejaVuSans.ttf REQUIRED DOC "The TrueType font to build in, for text in a PNG"
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype)

# The service without its transport: the API, and the pool that runs it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c json/*.c drawing/*.c api/*.c puzzles/*.c
     scheduler/*.c)
add_library(service STATIC ${sources})
target_include_directories(service PUBLIC . ../solvers) # for the helpers in solvers/text
target_link_libraries(service PUBLIC libpuzzled PkgConfig::JANSSON PkgConfig::EXPAT
                      PkgConfig::NETTLE PkgConfig::ZLIB PkgConfig::PNG Threads::Threads
                      PkgConfig::YAML ${UNISTRING} PRIVATE PkgConfig::FREETYPE)
get_filename_component(font_folder ${PUZZLED_FONT} DIRECTORY)
get_filename_component(font_name ${PUZZLED_FONT} NAME)
embed_files(service PICTURE_FONT ${font_folder} ${font_name})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS app/*.c http/*.c jobs/*.c store/*.c web/*.c)
add_executable(puzzled main.c ${sources})
target_link_libraries(puzzled PRIVATE service PkgConfig::MICROHTTPD PkgConfig::SQLITE
                      PkgConfig::HIREDIS)

set(migrations_folder ${CMAKE_CURRENT_SOURCE_DIR}/store/sqlite/migrations)
file(GLOB migrations CONFIGURE_DEPENDS RELATIVE ${migrations_folder} ${migrations_folder}/*.sql)
list(TRANSFORM migrations PREPEND migrations/)
embed_files(puzzled MIGRATIONS ${CMAKE_CURRENT_SOURCE_DIR}/store/sqlite ${migrations})
embed_files(puzzled REDIS_OPENING ${CMAKE_CURRENT_SOURCE_DIR}/store/redis open.lua)
embed_files(puzzled REDIS_MODULES ${CMAKE_CURRENT_SOURCE_DIR}/store/redis
            keys.lua objects.lua jobs.lua main.lua)
include(web/assets.cmake)
install(TARGETS puzzled)
