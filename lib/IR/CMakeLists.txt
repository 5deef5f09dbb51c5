add_synclint_library(synclintIR
  Scope.cpp
)
