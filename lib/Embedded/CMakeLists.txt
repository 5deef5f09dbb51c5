# The scripts are compiled in, so that the program needs no files beside it.
foreach(module traced formatting expressions launches compilers extract)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Python/${module}.py)
  file(READ Python/${module}.py text)
  string(APPEND modules "\"${module}\", R\"python(${text})python\",\n")
endforeach()
file(CONFIGURE OUTPUT PythonModules.inc CONTENT "@modules@" @ONLY)

add_synclint_library(synclintEmbedded
  CheckEmbedded.cpp
  Completion.cpp
  CxxLiterals.cpp
  Host.cpp
  Notebook.cpp
  Placeholders.cpp
  PythonStrings.cpp
  Tokens.cpp
  USES synclintPipeline
)
target_include_directories(synclintEmbedded PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
