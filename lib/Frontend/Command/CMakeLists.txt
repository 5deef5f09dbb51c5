add_synclint_library(synclintCommand
  Architecture.cpp
  DeviceCommand.cpp
  Flags.cpp
  GpuDatabase.cpp
  Libraries.cpp
  Toolkit.cpp
  USES synclintFiles
)
set_property(SOURCE DeviceCommand.cpp PROPERTY COMPILE_DEFINITIONS
  SYNCLINT_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
