add_synclint_library(synclintArch
  ArchitecturePlan.cpp
  ArchitectureTaint.cpp
  HostPass.cpp
  LeftOutCode.cpp
  TokenScanner.cpp
  UserSource.cpp
  USES synclintAST synclintParse
)
