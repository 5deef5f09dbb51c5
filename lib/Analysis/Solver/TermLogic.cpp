//===- TermLogic.cpp - Comparisons, truth values and choices --------------===//

#include "Analysis/Solver/Term.h"
#include "llvm/ADT/SetVector.h"

namespace synclint {

/// Longer tables are not distributed over.
static constexpr unsigned MaxCases = 70;
/// A longer conjunction stays one part of the next. Otherwise the ways to the
/// arms of a long switch would take the square of its length.
static constexpr size_t MaxMergedConjuncts = 128;

static unsigned countCases(Term A, unsigned Budget) {
  if (A->constant())
    return 1;
  const Atom *Sole = A->soleAtom();
  if (Sole && Sole->isTruth())
    return 2;
  if (!Sole || Sole->Op != Atom::IfThenElse || Budget < 2)
    return MaxCases + 1;
  const unsigned First = countCases(Sole->Arguments[1], Budget - 1);
  return First >= Budget
             ? MaxCases + 1
             : First + countCases(Sole->Arguments[2], Budget - First);
}

Term TermPool::forEachCase(Term A, llvm::function_ref<Term(Wide)> Apply) {
  if (const auto Constant = A->constant())
    return Apply(*Constant);
  if (countCases(A, MaxCases) > MaxCases)
    return nullptr;
  const Atom &Sole = *A->soleAtom();
  const auto Scaled = [&](Wide Value) {
    return Apply(Value * A->Monomials.back().Coefficient + A->constantPart());
  };
  if (Sole.isTruth()) {
    const Term Then = Scaled(1);
    return choose(ofAtom(Sole), Then, Scaled(0));
  }
  const Term Then = forEachCase(Sole.Arguments[1], Scaled);
  return choose(Sole.Arguments[0], Then,
                forEachCase(Sole.Arguments[2], Scaled));
}

/// A term of the same sign as \p A that is free of the thread, if the rest of
/// \p A is a multiple of something that the thread's part stays below.
Term TermPool::withoutThreadIndex(Term A) {
  std::optional<Monomial> Common;
  for (const Monomial &M : A->Monomials) {
    if (M.Factors.empty() || llvm::any_of(M.Factors, [](const Atom *F) {
          return F->Traits & PerThread;
        }))
      continue;
    if (!Common)
      Common = M;
    Common->Coefficient =
        greatestCommonDivisor(Common->Coefficient, M.Coefficient);
    llvm::erase_if(Common->Factors, [&](const Atom *F) {
      return F->Range.Low <= 0 || !llvm::is_contained(M.Factors, F);
    });
  }
  if (!Common)
    return nullptr;
  // The divisor is a size, so try the factors alone as well as together.
  llvm::SmallVector<Monomial> Divisors = {*Common, {Common->Coefficient}};
  if (Common->Factors.size() > 1)
    for (const Atom *Factor : Common->Factors)
      Divisors.push_back({Common->Coefficient, {Factor}});
  for (const Monomial &Divisor : Divisors)
    if (Divisor.Coefficient > 1 || !Divisor.Factors.empty())
      if (const Term Quotient = exactQuotient(A, Divisor))
        return Quotient;
  return nullptr;
}

Term TermPool::nonNegative(Term A) {
  if (isNeverNegative(A))
    return truth(true);
  const Term Opposite = add(multiply(A, -1), -1);
  if (isNeverNegative(Opposite))
    return truth(false);
  if (const Term Cases =
          forEachCase(A, [&](Wide Value) { return truth(Value >= 0); }))
    return Cases;
  if (const Term Simpler = A->has(PerThread) ? withoutThreadIndex(A) : nullptr)
    return nonNegative(Simpler);

  Wide Content = 0;
  for (const Monomial &M : A->Monomials)
    if (!M.Factors.empty())
      Content = greatestCommonDivisor(Content, M.Coefficient);
  if (Content > 1)
    return nonNegative(divide(A, Content));
  // A comparison and its opposite share an atom.
  if (A->Monomials.back().Coefficient < 0)
    return negate(ofAtom(atom(Atom::NonNegative, {}, Opposite, {0, 1})));
  return ofAtom(atom(Atom::NonNegative, {}, A, {0, 1}));
}

Term TermPool::isZero(Term A) {
  if (A->Range.Low >= 0)
    return nonNegative(multiply(A, -1));
  if (A->Range.High <= 0)
    return nonNegative(A);
  if (const Term Cases =
          forEachCase(A, [&](Wide Value) { return truth(Value == 0); }))
    return Cases;
  if (A->Monomials.back().Coefficient < 0)
    A = multiply(A, -1);
  return ofAtom(atom(Atom::IsZero, {}, A, {0, 1}));
}

/// Empty unless \p Truth is a conjunction.
static llvm::ArrayRef<Term> partsOf(Term Truth) {
  const Atom *Sole = Truth->soleAtom();
  if (Sole && Sole->Op == Atom::All && Truth->constantPart() == 0)
    return Sole->Arguments;
  return {};
}

llvm::SmallVector<Term> TermPool::conjuncts(Term Truth) {
  llvm::SmallSetVector<Term, 8> Seen;
  Seen.insert(Truth);
  llvm::SmallVector<Term> Found;
  for (size_t Next = 0; Next < Seen.size(); ++Next)
    if (const llvm::ArrayRef<Term> Parts = partsOf(Seen[Next]); Parts.empty())
      Found.push_back(Seen[Next]);
    else
      Seen.insert_range(Parts);
  return Found;
}

Term TermPool::all(llvm::ArrayRef<Term> Truths) {
  llvm::SmallVector<Term> Parts;
  for (const Term Truth : Truths) {
    if (Truth->isFalse())
      return Truth;
    if (const llvm::ArrayRef<Term> Inner = partsOf(Truth);
        !Inner.empty() && Inner.size() <= MaxMergedConjuncts)
      llvm::append_range(Parts, Inner);
    else if (!Truth->isTrue())
      Parts.push_back(Truth);
  }
  // A truth value and its opposite end up side by side.
  const auto Key = [](Term T) {
    return std::pair(T->Monomials.back().Factors.front()->Id, T->Id);
  };
  llvm::sort(Parts, [&](Term A, Term B) { return Key(A) < Key(B); });
  Parts.erase(llvm::unique(Parts), Parts.end());
  for (size_t I = 1; I < Parts.size(); ++I)
    if (Parts[I]->soleAtom() &&
        Parts[I]->soleAtom() == Parts[I - 1]->soleAtom())
      return truth(false);
  if (Parts.size() < 2)
    return Parts.empty() ? truth(true) : Parts.front();
  return ofAtom(atom(Atom::All, {}, Parts, {0, 1}));
}

Term TermPool::any(llvm::ArrayRef<Term> Truths) {
  llvm::SmallVector<Term> Opposites;
  for (const Term Truth : Truths)
    Opposites.push_back(negate(Truth));
  return negate(all(Opposites));
}

static bool isTruth(Term A) {
  return Interval{0, 1}.contains(A->Range) &&
         (A->constant() || (A->soleAtom() && A->soleAtom()->isTruth()));
}

Term TermPool::choose(Term Condition, Term Then, Term Else) {
  if (Condition->constant() || Then == Else)
    return Condition->isFalse() ? Else : Then;
  if (isTruth(Then) && isTruth(Else)) {
    if (Then->isTrue() || Else->isTrue())
      return Then->isTrue() ? any({Condition, Else})
                            : any({negate(Condition), Then});
    return any({all({Condition, Then}), all({negate(Condition), Else})});
  }

  // What the arms share moves out, so that the rules for sums can see it.
  llvm::SmallVector<Monomial, 2> Shared;
  for (const Monomial &M : Then->Monomials)
    if (!M.Factors.empty() &&
        llvm::any_of(Else->Monomials, [&](const Monomial &Other) {
          return Other.Coefficient == M.Coefficient &&
                 Other.Factors == M.Factors;
        }))
      Shared.push_back(M);
  const Term Common = intern(std::move(Shared));
  Then = subtract(Then, Common);
  Else = subtract(Else, Common);
  Wide Content = 0;
  for (const Monomial &M :
       llvm::concat<const Monomial>(Then->Monomials, Else->Monomials))
    Content = greatestCommonDivisor(Content, M.Coefficient);
  Then = divide(Then, Content);
  Else = divide(Else, Content);
  const Atom &Choice = atom(Atom::IfThenElse, {}, {Condition, Then, Else},
                            hull(Then->Range, Else->Range));
  return add(Common, multiply(ofAtom(Choice), Content));
}

Term TermPool::replace(Term A,
                       llvm::DenseMap<const Atom *, Term> &Replacements) {
  const auto ReplaceAtom = [&](const Atom &Old) {
    if (const Term Known = Replacements.lookup(&Old))
      return Known;
    llvm::SmallVector<Term> Arguments;
    for (const Term Argument : Old.Arguments)
      Arguments.push_back(replace(Argument, Replacements));
    Term New = nullptr;
    if (Arguments == Old.Arguments)
      New = ofAtom(Old);
    else if (Old.Op == Atom::Symbol)
      New = symbol(Old.Key, Old.Range, Old.Traits, Arguments);
    else if (Old.Op == Atom::Quotient)
      New = divide(Arguments[0], Arguments[1]);
    else if (Old.Op == Atom::IfThenElse)
      New = choose(Arguments[0], Arguments[1], Arguments[2]);
    else if (Old.Op == Atom::All)
      New = all(Arguments);
    else
      New = Old.Op == Atom::IsZero ? isZero(Arguments[0])
                                   : nonNegative(Arguments[0]);
    return Replacements[&Old] = New;
  };
  Term Sum = constant(0);
  for (const Monomial &M : A->Monomials) {
    Term Product = constant(M.Coefficient);
    for (const Atom *Factor : M.Factors)
      Product = multiply(Product, ReplaceAtom(*Factor));
    Sum = add(Sum, Product);
  }
  return Sum;
}

} // namespace synclint
