add_synclint_library(synclintProver
  DivergenceQuery.cpp
  EncodeArithmetic.cpp
  Encoder.cpp
  LaunchTerms.cpp
  Masks.cpp
  Prover.cpp
  Witness.cpp
  USES synclintLaunch synclintSolver
)
