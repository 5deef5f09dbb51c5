add_synclint_library(synclintLowering
  ASTModule.cpp
  Forwarding.cpp
  LowerAsm.cpp
  LowerCall.cpp
  LowerCub.cpp
  LowerDispatch.cpp
  LowerExpr.cpp
  LowerFunction.cpp
  LowerGroups.cpp
  LowerInit.cpp
  LowerLValue.cpp
  LowerLaunch.cpp
  LowerPattern.cpp
  LowerPrimitive.cpp
  LowerStmt.cpp
  USES synclintAST synclintCore
)
