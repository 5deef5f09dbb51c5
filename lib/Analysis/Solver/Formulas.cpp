//===- Formulas.cpp - Reshapes a question before Z3 sees it ---------------===//

#include "Analysis/Solver/Formulas.h"
#include "llvm/ADT/Twine.h"

namespace synclint {

void collectAtoms(Term T, llvm::DenseSet<const Atom *> &Out) {
  for (const Monomial &M : T->Monomials)
    for (const Atom *Factor : M.Factors)
      if (Out.insert(Factor).second) {
        for (const Term Argument : Factor->Arguments)
          collectAtoms(Argument, Out);
        if (Factor->Below)
          collectAtoms(Factor->Below, Out);
      }
}

/// What \p Truth says is zero, if it is an equation that holds for all threads.
static Term sharedEquation(Term Truth) {
  const Atom *Equation = Truth->soleAtom();
  return Equation && Equation->Op == Atom::IsZero &&
                 Truth->constantPart() == 0 && !Truth->has(PerThread)
             ? Equation->Arguments.front()
             : nullptr;
}

Term eliminateVariables(TermPool &Terms, Term Formula) {
  constexpr unsigned MaxRounds = 8;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    llvm::DenseMap<const Atom *, Term> Replacements;
    for (const Term Conjunct : TermPool::conjuncts(Formula)) {
      const Term Zero = sharedEquation(Conjunct);
      if (!Replacements.empty() || !Zero)
        continue;
      for (const Monomial &M : Zero->Monomials) {
        if (M.Factors.size() != 1 ||
            (M.Coefficient != 1 && M.Coefficient != -1) ||
            M.Factors.front()->Op != Atom::Symbol ||
            M.Factors.front()->Range.Low > 0)
          continue;
        const Atom *Variable = M.Factors.front();
        Term Value = Terms.subtract(Terms.ofAtom(*Variable),
                                    Terms.multiply(Zero, M.Coefficient));
        // Atoms that hold the variable become variables themselves.
        bool Solvable = true;
        for (const Monomial &Other : Value->Monomials)
          for (const Atom *Factor : Other.Factors) {
            llvm::DenseSet<const Atom *> Inside;
            collectAtoms(Terms.ofAtom(*Factor), Inside);
            Solvable &= Factor != Variable;
            if (Inside.contains(Variable))
              Replacements[Factor] = Terms.symbol(
                  {SymbolKey::Subterm, Owner::Everyone, {Factor->Id}},
                  Factor->Range);
          }
        if (Solvable) {
          Value = Terms.replace(Value, Replacements);
          Replacements[Variable] = Value;
          break;
        }
        Replacements.clear();
      }
    }
    if (Replacements.empty())
      break;
    Formula = Terms.replace(Formula, Replacements);
  }
  return Formula;
}

static bool hasFewValues(const Atom &A) {
  return A.Range.High - A.Range.Low <= 2;
}

/// The innermost count of wrap-arounds that all threads share, as in a
/// conversion between int and unsigned. Those with few values come first.
static const Atom *findWrap(Term Formula) {
  const auto Rank = [](const Atom *A) {
    return std::pair(!hasFewValues(*A), A->Id);
  };
  llvm::DenseSet<const Atom *> Atoms;
  collectAtoms(Formula, Atoms);
  const Atom *Found = nullptr;
  for (const Atom *A : Atoms)
    if (A->Op == Atom::Quotient && !(A->Traits & PerThread) &&
        (A->Arguments[1]->constant() >= Wide{1} << 24) &&
        (!Found || Rank(A) < Rank(Found)))
      Found = A;
  return Found;
}

/// A choice that keeps a block's extent from being solved for, as in
/// `blockDim.x == min(n, 1024)`.
static const Atom *findChoice(Term Formula) {
  constexpr Wide MaxExtent = 1024;
  for (const Term Conjunct : TermPool::conjuncts(Formula)) {
    const Term Zero = sharedEquation(Conjunct);
    if (!Zero)
      continue;
    const Atom *Choice = nullptr;
    bool HasExtent = false;
    for (const Monomial &M : Zero->Monomials) {
      if (M.Factors.size() != 1)
        continue;
      const Atom *Part = M.Factors.front();
      HasExtent |= Part->Op == Atom::Symbol && Part->Range.High <= MaxExtent;
      if (!Choice && Part->Op == Atom::IfThenElse)
        Choice = Part;
    }
    if (Choice && HasExtent)
      return Choice;
  }
  return nullptr;
}

llvm::SmallVector<Term, 3> splitIntoCases(TermPool &Terms, Term Formula) {
  llvm::SmallVector<Term, 3> Cases;
  const auto Add = [&](const Atom *Split, Term Value, Term When) {
    llvm::DenseMap<const Atom *, Term> Case = {{Split, Value}};
    Cases.push_back(Terms.all({Terms.replace(Formula, Case), When}));
  };
  if (const Atom *Choice = findChoice(Formula)) {
    Add(Choice, Choice->Arguments[1], Choice->Arguments[0]);
    Add(Choice, Choice->Arguments[2], Terms.negate(Choice->Arguments[0]));
  } else if (const Atom *Wrap = findWrap(Formula)) {
    const Interval Counts = hasFewValues(*Wrap) ? Wrap->Range : Interval{0, 0};
    for (Wide Count = Counts.Low; Count <= Counts.High; ++Count) {
      const Term Rest = Terms.subtract(
          Wrap->Arguments[0], Terms.multiply(Wrap->Arguments[1], Count));
      Add(Wrap, Terms.constant(Count),
          Terms.all(
              {Terms.nonNegative(Rest), Terms.less(Rest, Wrap->Arguments[1])}));
    }
    if (!hasFewValues(*Wrap))
      Cases.push_back(Terms.all(
          {Formula, Terms.negate(Terms.isZero(Terms.ofAtom(*Wrap)))}));
  }
  return Cases;
}

llvm::SmallVector<Term> relevantFacts(Term Goal, llvm::ArrayRef<Term> Facts) {
  llvm::DenseSet<const Atom *> Mentioned;
  collectAtoms(Goal, Mentioned);
  std::vector<std::pair<Term, llvm::DenseSet<const Atom *>>> Others;
  for (const Term Fact : Facts)
    for (const Term Part : TermPool::conjuncts(Fact))
      collectAtoms(
          Part,
          Others.emplace_back(Part, llvm::DenseSet<const Atom *>()).second);

  llvm::SmallVector<Term> Relevant;
  for (size_t Before = SIZE_MAX; Before != Relevant.size();) {
    Before = Relevant.size();
    for (auto &[Fact, Atoms] : Others)
      if (llvm::any_of(Atoms,
                       [&](const Atom *A) { return Mentioned.contains(A); })) {
        Relevant.push_back(Fact);
        Mentioned.insert_range(std::exchange(Atoms, {}));
      }
  }
  return Relevant;
}

} // namespace synclint
