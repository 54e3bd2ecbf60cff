# `cpack --config build/CPackConfig.cmake` makes one .deb of all that `cmake --install` installs,
# and of what scripts/debian adds.
if(NOT CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  return()
endif()

set(CPACK_GENERATOR DEB)
if(NOT CPACK_PACKAGE_CONTACT MATCHES "<.+@.+>") # Debian's tools want a name and an address
  set(CPACK_PACKAGE_CONTACT "puzzled <puzzled@example.invalid>" CACHE STRING
      "The package's Maintainer field, as Name <address>" FORCE)
endif()
set(CPACK_PACKAGE_DESCRIPTION "An HTTP service that returns a puzzle's least cost and its path,
the command line `puzzle`, and the library libpuzzled, static and shared,
with its headers.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION httpd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)

set(debian ${PROJECT_SOURCE_DIR}/scripts/debian)
get_target_property(soversion libpuzzled_shared SOVERSION)
file(WRITE ${PROJECT_BINARY_DIR}/shlibs "libpuzzled ${soversion} puzzled (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/shlibs ${debian}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(PUZZLED_PROGRAMS)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/postinst ${debian}/prerm ${debian}/postrm)
  set(CPACK_PROGRAM_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_INSTALL_SCRIPTS ${debian}/add_files.cmake)
endif()
include(CPack)
