# Builds files into a target, as an array of pz_named_text in the order given, ended by a NULL name.
# Included, this defines embed_files. The build then runs it as a script, to write the C.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(embed_script ${CMAKE_CURRENT_LIST_FILE})
  function(embed_files target symbol folder)
    list(JOIN ARGN "," names)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT ${symbol}.c DEPENDS ${paths} ${embed_script} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DFOLDER=${folder}
                               -DNAMES=${names} -P ${embed_script})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  endfunction()
  return()
endif()

string(REPLACE "," ";" names "${NAMES}")
set(arrays "")
set(entries "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "${name}" array)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND entries "    {\"${name}\", {(const char *)${array}, sizeof ${array}}},\n")
endforeach()
file(WRITE "${SYMBOL}.c" "#include \"puzzled/common.h\"\n${arrays}"
                         "const pz_named_text ${SYMBOL}[] = {\n${entries}    {0},\n};\n")
