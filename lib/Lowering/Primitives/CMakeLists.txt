add_synclint_library(synclintPrimitives
  LowerAsm.cpp
  LowerAsync.cpp
  LowerAtomics.cpp
  LowerCub.cpp
  LowerGroups.cpp
  LowerIntrinsics.cpp
  LowerPtx.cpp
  LowerPtxArithmetic.cpp
  PrimitiveBuilder.cpp
  USES synclintAST
)
