add_synclint_library(synclintSupport
  AtomicWrite.cpp
  LineDiff.cpp
  Nesting.cpp
  RawTokens.cpp
)
