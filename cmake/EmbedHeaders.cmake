# cmake -DROOT=FOLDER -DOUTPUT=FILE -P EmbedHeaders.cmake
# Writes the headers under ROOT, and those that its aliases.txt lists, as a C++ array.

file(GLOB_RECURSE paths RELATIVE ${ROOT} ${ROOT}/*)
list(REMOVE_ITEM paths aliases.txt .clang-format)
set(entries "")
foreach(path IN LISTS paths)
  file(READ ${ROOT}/${path} text)
  string(APPEND entries "{\"${path}\", R\"synclint(${text})synclint\"},\n")
endforeach()

file(STRINGS ${ROOT}/aliases.txt lines REGEX "^[^#]")
foreach(line IN LISTS lines)
  if(line MATCHES "^(.*):$")
    set(header ${CMAKE_MATCH_1})
    continue()
  endif()
  separate_arguments(aliases UNIX_COMMAND "${line}")
  foreach(alias IN LISTS aliases)
    cmake_path(GET alias PARENT_PATH folder)
    file(RELATIVE_PATH target ${ROOT}/${folder} ${ROOT}/${header})
    string(APPEND entries "{\"${alias}\", \"#include \\\"${target}\\\"\\n\"},\n")
  endforeach()
endforeach()

string(SHA1 digest "${entries}")
string(SUBSTRING ${digest} 0 16 digest)
file(WRITE ${OUTPUT} "constexpr BuiltInHeader Headers[] = {\n${entries}};\n"
  "constexpr StringLiteral HeadersDigest = \"${digest}\";\n")
