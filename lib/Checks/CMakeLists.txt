add_synclint_library(synclintChecks
  Analyze.cpp
  Check.cpp
  USES synclintIR
)
