# Writes the C file behind server/web/assets.h.
# usage: cmake -DROOT=DIR -DFILES=a,b -DOUTPUT=FILE -P embed.cmake
string(REPLACE "," ";" names "${FILES}")
set(arrays "")
set(entries "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "${name}" array)
  file(READ "${ROOT}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND entries "    {\"${name}\", {(const char *)${array}, sizeof ${array}}},\n")
endforeach()
file(WRITE "${OUTPUT}"
     "#include \"web/assets.h\"\n${arrays}const asset ASSETS[] = {\n${entries}    {0},\n};\n")
