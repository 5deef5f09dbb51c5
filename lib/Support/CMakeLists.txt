add_synclint_library(synclintSupport
  AtomicWrite.cpp
  Includes.cpp
  LineDiff.cpp
  Nesting.cpp
  RawTokens.cpp
  Serialize.cpp
)
