file(GLOB_RECURSE headers CONFIGURE_DEPENDS Headers/*)
add_custom_command(OUTPUT Headers.inc
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/Headers -DOUTPUT=Headers.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedHeaders.cmake
  DEPENDS EmbedHeaders.cmake ${headers}
  COMMENT "Embedding the built-in headers")

add_synclint_library(synclintFrontend
  Architecture.cpp
  CheckFile.cpp
  Dependencies.cpp
  DeviceCommand.cpp
  Flags.cpp
  GpuDatabase.cpp
  Headers.inc
  ParseRecorder.cpp
  Preludes.cpp
  Repository.cpp
  Toolkit.cpp
  USES synclintChecks
)
target_include_directories(synclintFrontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE DeviceCommand.cpp PROPERTY COMPILE_DEFINITIONS
  SYNCLINT_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
