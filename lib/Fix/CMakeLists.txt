add_synclint_library(synclintFix
  Repair.cpp
)
