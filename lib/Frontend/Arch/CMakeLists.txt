add_synclint_library(synclintArch
  ArchitecturePlan.cpp
  LeftOutCode.cpp
  TokenScanner.cpp
  UserSource.cpp
  USES synclintAST synclintParse
)
