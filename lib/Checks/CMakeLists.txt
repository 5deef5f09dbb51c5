add_synclint_library(synclintChecks
  Analyze.cpp
  BarrierAfterReturn.cpp
  CountedBarrier.cpp
  DivergentBarrier.cpp
  DivergentWarpSync.cpp
  WarpDivergence.cpp
  USES synclintEngine
)
