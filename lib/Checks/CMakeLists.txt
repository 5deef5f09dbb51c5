add_synclint_library(synclintChecks
  Analyze.cpp
  BarrierAfterReturn.cpp
  Check.cpp
  CountedBarrier.cpp
  DivergentBarrier.cpp
  DivergentWarpSync.cpp
  Entries.cpp
  Explanation.cpp
  KernelCheck.cpp
  KernelLaunches.cpp
  LaunchCheck.cpp
  ParseTrouble.cpp
  Repairs.cpp
  Reporter.cpp
  WarpDivergence.cpp
  USES synclintAnalysis synclintFix synclintLowering
)
