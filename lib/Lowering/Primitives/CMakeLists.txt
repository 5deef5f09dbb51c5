add_synclint_library(synclintPrimitives
  LowerAsm.cpp
  LowerCub.cpp
  LowerGroups.cpp
  LowerIntrinsics.cpp
  PrimitiveBuilder.cpp
  USES synclintAST
)
