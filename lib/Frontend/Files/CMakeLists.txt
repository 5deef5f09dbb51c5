set(root ${PROJECT_SOURCE_DIR}/share/headers)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedHeaders.cmake)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${root}/*)
add_custom_command(OUTPUT Headers.inc
  COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUTPUT=Headers.inc -P ${script}
  DEPENDS ${script} ${headers}
  COMMENT "Embedding the built-in headers")

add_synclint_library(synclintFiles
  Dependencies.cpp
  Encoding.cpp
  Preludes.cpp
  Repository.cpp
  Respell.cpp
  Workspace.cpp
  Headers.inc
  USES synclintCore synclintSupport
)
target_include_directories(synclintFiles PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
