add_synclint_library(synclintProver
  BarrierIntervals.cpp
  CarvedArrays.cpp
  DivergenceQuery.cpp
  EncodeArithmetic.cpp
  Encoder.cpp
  LaunchTerms.cpp
  Masks.cpp
  Precondition.cpp
  Prover.cpp
  WarpReplay.cpp
  Witness.cpp
  USES synclintLaunch synclintSolver
)
