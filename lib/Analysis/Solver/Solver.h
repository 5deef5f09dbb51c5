//===- Solver.h - Asks Z3 what the normal form left open --------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SOLVER_SOLVER_H
#define SYNCLINT_ANALYSIS_SOLVER_SOLVER_H

#include "Analysis/Solver/Term.h"
#include "llvm/Support/SaveAndRestore.h"
#include <memory>

namespace synclint {

/// Works under a resource limit and never a clock, so that every machine gives
/// the same answers. Starts Z3 only when first needed.
class Solver {
public:
  Solver();
  ~Solver();

  enum class Answer : uint8_t { Satisfiable, Unsatisfiable, Unknown };

  /// Whether \p Goal can hold together with \p Facts. Facts that contradict
  /// each other show nothing.
  Answer solve(TermPool &Terms, Term Goal, llvm::ArrayRef<Term> Facts);

  /// The values of \p Wanted in a case where \p Goal holds, each as near to
  /// zero as comes cheaply, the earlier ones first.
  std::optional<std::vector<Wide>> findCase(Term Goal,
                                            llvm::ArrayRef<Term> Wanted);

  /// Each kernel may spend so much. Past that, nothing is shown.
  void renewBudget();
  /// Whether little has been asked so far, of all kernels together.
  bool isFresh() const;

  /// While it lives, questions are paid from a small budget of their own. What
  /// only words a finding must not cost a later proof its answer.
  class Aside {
  public:
    explicit Aside(Solver &Smt);

  private:
    llvm::SaveAndRestore<unsigned> Budget;
    llvm::SaveAndRestore<size_t> AtomsAsked;
  };

private:
  class Session;

  Answer check(TermPool &Terms, Term Formula);
  bool refutesByCases(TermPool &Terms, Term Formula, unsigned Depth);
  Answer ask(Term Formula, bool Linear);

  struct State;
  std::unique_ptr<State> Z3;
  unsigned Budget = 0;
  size_t AtomsAsked = 0;
};

} // namespace synclint

#endif
