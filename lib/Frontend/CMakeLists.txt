file(GLOB_RECURSE headers CONFIGURE_DEPENDS Headers/*)
add_custom_command(OUTPUT Headers.inc
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/Headers -DOUTPUT=Headers.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedHeaders.cmake
  DEPENDS EmbedHeaders.cmake ${headers}
  COMMENT "Embedding the built-in headers")

add_synclint_library(synclintFrontend
  Architecture.cpp
  ArchitecturePlan.cpp
  AtomicWrite.cpp
  CheckFile.cpp
  Compilation.cpp
  Coverage.cpp
  Dependencies.cpp
  DeviceCommand.cpp
  Encoding.cpp
  FileParser.cpp
  Flags.cpp
  GpuDatabase.cpp
  HeaderCache.cpp
  Headers.inc
  Inventory.cpp
  LeadingIncludes.cpp
  LeftOutCode.cpp
  Libraries.cpp
  MissingHeaders.cpp
  ParseRecorder.cpp
  PortabilityLayers.cpp
  Preludes.cpp
  RawTokens.cpp
  Repository.cpp
  Respell.cpp
  Shortcuts.cpp
  Symptoms.cpp
  TokenScanner.cpp
  Toolkit.cpp
  UserSource.cpp
  Workspace.cpp
  USES synclintChecks synclintReport
)
target_include_directories(synclintFrontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE DeviceCommand.cpp PROPERTY COMPILE_DEFINITIONS
  SYNCLINT_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
