# CPack runs this to add what only the .deb has: the systemd unit, the manual pages and the changelogs.
if(NOT CPACK_TEMPORARY_DIRECTORY)
  message(FATAL_ERROR "There is no staging folder: run this through cpack.")
endif()
set(usr ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(here ${CMAKE_CURRENT_LIST_DIR})
set(docs ${usr}/share/doc/puzzled)

function(run)
  execute_process(COMMAND ${ARGV} RESULT_VARIABLE result)
  if(NOT result EQUAL 0)
    message(FATAL_ERROR "The package needs ${ARGV0}, which failed: ${result}")
  endif()
endfunction()

function(add_file source destination)
  run(install -D -m 644 ${source} ${destination})
endfunction()

function(add_compressed source destination)
  add_file(${source} ${destination})
  run(gzip -9 --no-name ${destination})
endfunction()

# help2man makes the page from the program's --help and --version.
function(add_manual program summary see_also)
  set(page ${CPACK_PROGRAM_DIRECTORY}/${program}.1)
  file(WRITE ${page}.include "[SEE ALSO]\n.BR ${see_also} (1)\n")
  run(help2man --no-info --name=${summary} --include=${page}.include --output=${page}
      ${CPACK_PROGRAM_DIRECTORY}/${program})
  add_compressed(${page} ${usr}/share/man/man1/${program}.1)
endfunction()

add_file(${here}/puzzled.service ${usr}/lib/systemd/system/puzzled.service)
add_file(${here}/sysusers.conf ${usr}/lib/sysusers.d/puzzled.conf)
add_manual(puzzled "solve puzzles over HTTP" puzzle)
add_manual(puzzle "solve, check and play puzzles from files" puzzled)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${CPACK_PROGRAM_DIRECTORY}/changelog.Debian
"puzzled (${CPACK_PACKAGE_VERSION}-${CPACK_DEBIAN_PACKAGE_RELEASE}) unstable; urgency=medium

  * See changelog.gz for what is new, and for the upgrade steps.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
add_compressed(${CPACK_PROGRAM_DIRECTORY}/changelog.Debian ${docs}/changelog.Debian)
add_compressed(${here}/../../CHANGELOG.md ${docs}/changelog)
