add_synclint_library(synclintGraph
  ConstantPropagation.cpp
  ControlFlow.cpp
  DeadCode.cpp
  EscapeAnalysis.cpp
  FunctionSummary.cpp
  Graph.cpp
  Inliner.cpp
  PhiToSelect.cpp
  PointsTo.cpp
  PromoteLocals.cpp
  Region.cpp
  Replay.cpp
  ShuffleReductions.cpp
  SimplifyCFG.cpp
  SyncPoint.cpp
  USES synclintIR
)
