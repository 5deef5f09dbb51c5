add_synclint_library(synclintLowering
  ASTModule.cpp
  Export.cpp
  Forwarding.cpp
  Import.cpp
  LowerCall.cpp
  LowerDispatch.cpp
  LowerExpr.cpp
  LowerFunction.cpp
  LowerInit.cpp
  LowerLValue.cpp
  LowerLaunch.cpp
  LowerPattern.cpp
  LowerStmt.cpp
  USES synclintPrimitives
)
