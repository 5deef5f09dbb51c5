add_synclint_library(synclintMemory
  Conflicts.cpp
  USES synclintGraph
)
