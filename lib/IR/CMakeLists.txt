add_synclint_library(synclintIR
  Evaluate.cpp
  IR.cpp
  Printer.cpp
  Scope.cpp
)
