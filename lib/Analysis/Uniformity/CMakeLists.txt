add_synclint_library(synclintUniformity
  Uniformity.cpp
  USES synclintMemory
)
