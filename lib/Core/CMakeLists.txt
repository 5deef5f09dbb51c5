add_synclint_library(synclintCore
  Check.cpp
  USES synclintIR
)
