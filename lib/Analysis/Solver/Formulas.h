//===- Formulas.h - Reshapes a question before Z3 sees it -------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SOLVER_FORMULAS_H
#define SYNCLINT_ANALYSIS_SOLVER_FORMULAS_H

#include "Analysis/Solver/Term.h"
#include "llvm/ADT/DenseSet.h"

namespace synclint {

void collectAtoms(Term T, llvm::DenseSet<const Atom *> &Out);

/// Uses the equations among the conjuncts to remove variables, which lets the
/// normal form see that n % b == 0 makes n a multiple of b. The result is
/// implied by the formula, but may be weaker.
Term eliminateVariables(TermPool &Terms, Term Formula);

/// Formulas of which \p Formula implies one. None if it cannot be split.
llvm::SmallVector<Term, 3> splitIntoCases(TermPool &Terms, Term Formula);

/// The facts that share a variable with the goal, directly or through others.
llvm::SmallVector<Term> relevantFacts(Term Goal, llvm::ArrayRef<Term> Facts);

} // namespace synclint

#endif
