add_synclint_library(synclintModel
  Atomics.cpp
  Cub.cpp
  Groups.cpp
  Intrinsics.cpp
  Primitive.cpp
  Ptx.cpp
  SyncWords.cpp
  USES synclintIR
)
