add_synclint_library(synclintIR
  Builder.cpp
  Evaluate.cpp
  IR.cpp
  Printer.cpp
  Scope.cpp
)
