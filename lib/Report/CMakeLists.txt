# --explain and SARIF's rule help show the checks' pages, so they are compiled in.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  string(APPEND cases ".Case(\"${name}\", R\"page(${text})page\")\n")
endforeach()
file(CONFIGURE OUTPUT CheckPages.inc CONTENT "@cases@" @ONLY)

add_synclint_library(synclintReport
  Baseline.cpp
  CheckPages.cpp
  Fingerprint.cpp
  GitHubFormat.cpp
  GitLabFormat.cpp
  JSONFormat.cpp
  JobSummary.cpp
  Merge.cpp
  NoLint.cpp
  Report.cpp
  SARIFFormat.cpp
  Sources.cpp
  TextFormat.cpp
  USES synclintCore synclintSupport
)
target_include_directories(synclintReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(synclintReport PUBLIC SYNCLINT_VERSION="${PROJECT_VERSION}")
