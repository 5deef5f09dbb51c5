add_synclint_library(synclintMemory
  AccessPairs.cpp
  Conflicts.cpp
  USES synclintGraph
)
