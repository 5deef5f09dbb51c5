add_synclint_library(synclintSupport
  Nesting.cpp
)
