//===- Term.h - Integers in a polynomial normal form ------------*- C++ -*-===//
//
// A term is a polynomial over atoms, with exact integer coefficients. Terms are
// interned, so equal terms are the same pointer. A truth value is a term that
// is 0 or 1. Wrapping and remainders are spelled with floor division, which
// leaves one rule to do nearly all the work:
//
//   if 0 <= r < d, then (q*d + r) / d = q, and q*d + r >= 0 just when q >= 0.
//
// With r a thread's index, that takes the thread out of the term.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_ANALYSIS_SOLVER_TERM_H
#define SYNCLINT_ANALYSIS_SOLVER_TERM_H

#include "Analysis/Solver/Symbol.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <map>
#include <optional>
#include <string>

namespace synclint {

using Wide = __int128;

/// Bounds this large stand for no bound.
inline constexpr Wide Infinity = Wide{1} << 100;

struct Interval {
  Wide Low = -Infinity, High = Infinity;

  bool contains(const Interval &Inner) const {
    return Low <= Inner.Low && Inner.High <= High;
  }
  bool operator==(const Interval &) const = default;
};

Interval operator+(const Interval &A, const Interval &B);
Interval operator-(const Interval &A);
Interval operator*(const Interval &A, const Interval &B);
Interval hull(const Interval &A, const Interval &B);
/// Keeps \p A if the two are disjoint, which only dead code can cause.
Interval intersect(const Interval &A, const Interval &B);
Wide floorDivide(Wide Dividend, Wide Divisor);

struct Polynomial;
using Term = const Polynomial *;

/// What a term rests on. A term has the traits of all its atoms.
enum Trait : uint8_t {
  /// It may differ between the two threads of a question.
  PerThread = 1,
  /// The encoding left it free, as it does the contents of memory.
  Unmodelled = 2,
  /// An argument that no launch gives a value.
  FromOutside = 4,
  Nonlinear = 8,
};

struct Atom {
  enum Kind : uint8_t {
    /// An uninterpreted function, or with no arguments a variable.
    Symbol,
    /// Rounds down. Has a meaning only where the divisor is positive.
    Quotient,
    IfThenElse,
    // The truth values.
    NonNegative,
    IsZero,
    All,
  };

  Kind Op;
  SymbolKey Key;
  llvm::SmallVector<Term, 2> Arguments;
  Interval Range;
  uint8_t Traits = 0;
  unsigned Id = 0;
  /// A term that it is always less than.
  Term Below = nullptr;
  /// Its product with Cofactor is at most ProductLimit.
  const Atom *Cofactor = nullptr;
  Wide ProductLimit = 0;

  bool isTruth() const { return Op >= NonNegative; }
};

struct Monomial {
  Wide Coefficient;
  /// Sorted by Id. Empty for the constant.
  llvm::SmallVector<const Atom *, 2> Factors;

  /// Of the product of the factors.
  Interval range() const;
};

struct Polynomial {
  /// Sorted, with the constant first.
  llvm::SmallVector<Monomial, 2> Monomials;
  Interval Range;
  uint8_t Traits = 0;
  unsigned Id = 0;

  bool has(Trait T) const { return (Traits & T) != 0; }
  std::optional<Wide> constant() const;
  Wide constantPart() const;
  /// The atom a, if this is c*a + d.
  const Atom *soleAtom() const;
  bool isTrue() const { return constant() == 1; }
  bool isFalse() const { return constant() == 0; }
};

class TermPool {
public:
  Term constant(Wide Value);
  Term symbol(const SymbolKey &Key, Interval Range, unsigned Traits = 0,
              llvm::ArrayRef<Term> Arguments = {});
  /// A variable from 0 up to but not including \p Bound. A constant if it can
  /// only be 0.
  Term index(const SymbolKey &Key, Term Bound, unsigned Traits = 0);
  /// Says that \p Index times \p Size is at most \p Limit.
  void limitProduct(Term Index, Term Size, Wide Limit);

  Term add(Term A, Term B);
  Term add(Term A, Wide B) { return add(A, constant(B)); }
  Term subtract(Term A, Term B) { return add(A, multiply(B, -1)); }
  Term multiply(Term A, Term B);
  Term multiply(Term A, Wide B) { return multiply(A, constant(B)); }
  /// Rounds down. The divisor must be positive wherever the result matters.
  Term divide(Term A, Term Divisor);
  Term divide(Term A, Wide Divisor) { return divide(A, constant(Divisor)); }
  Term modulo(Term A, Term Divisor) {
    return subtract(A, multiply(Divisor, divide(A, Divisor)));
  }
  Term modulo(Term A, Wide Divisor) { return modulo(A, constant(Divisor)); }

  // TermLogic.cpp
  Term truth(bool Value) { return constant(Value); }
  Term nonNegative(Term A);
  Term isZero(Term A);
  Term less(Term A, Term B) { return nonNegative(add(subtract(B, A), -1)); }
  Term atMost(Term A, Term B) { return nonNegative(subtract(B, A)); }
  Term equal(Term A, Term B) { return isZero(subtract(A, B)); }
  Term negate(Term Truth) { return subtract(constant(1), Truth); }
  Term all(llvm::ArrayRef<Term> Truths);
  Term any(llvm::ArrayRef<Term> Truths);
  Term choose(Term Condition, Term Then, Term Else);
  /// If \p A is one of a few constants, applies \p Apply to each. Null if not.
  Term forEachCase(Term A, llvm::function_ref<Term(Wide)> Apply);
  Term replace(Term A, llvm::DenseMap<const Atom *, Term> &Replacements);
  /// The terms whose conjunction \p Truth is.
  static llvm::SmallVector<Term> conjuncts(Term Truth);
  Term ofAtom(const Atom &A) { return intern({{1, {&A}}}); }

private:
  Term intern(llvm::SmallVector<Monomial, 2> Monomials);
  Atom &atom(Atom::Kind Op, const SymbolKey &Key,
             llvm::ArrayRef<Term> Arguments, Interval Range,
             unsigned Traits = 0);
  /// \p A as Quotient * Divisor + Rest, where Divisor is one monomial.
  std::pair<Term, Term> split(Term A, const Monomial &Divisor);
  /// A / Divisor, if the rule at the top of this file applies.
  Term exactQuotient(Term A, const Monomial &Divisor);
  Term divideByConstant(Term A, Wide Divisor);
  bool isNeverNegative(Term A);
  Term withoutThreadIndex(Term A);

  std::map<Wide, Term> Constants;
  std::deque<Atom> Atoms;
  std::deque<Polynomial> Polynomials;
  llvm::StringMap<Atom *> AtomsByKey;
  llvm::StringMap<Term> PolynomialsByKey;
};

Wide greatestCommonDivisor(Wide A, Wide B);

} // namespace synclint

#endif
