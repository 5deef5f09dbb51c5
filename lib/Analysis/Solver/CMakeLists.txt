add_synclint_library(synclintSolver
  Formulas.cpp
  Sampling.cpp
  Solver.cpp
  Term.cpp
  TermLogic.cpp
  USES ${Z3_LIBRARY}
)
