add_synclint_library(synclintSimulator
  Arithmetic.cpp
  Barriers.cpp
  FaultFinder.cpp
  Machine.cpp
  Meetings.cpp
  Program.cpp
  Scenarios.cpp
  Shadow.cpp
  USES synclintProver
)
