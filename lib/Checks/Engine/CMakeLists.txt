add_synclint_library(synclintEngine
  EarlyReturn.cpp
  Entries.cpp
  Explanation.cpp
  FaultContext.cpp
  IdleBarrier.cpp
  KernelChecker.cpp
  KernelLaunches.cpp
  LaunchContext.cpp
  MemoryChecker.cpp
  Omissions.cpp
  ParseErrors.cpp
  Repairs.cpp
  Reporter.cpp
  UnparsedCode.cpp
  USES synclintCore synclintFix synclintLowering synclintSimulator
)
