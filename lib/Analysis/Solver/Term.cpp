//===- Term.cpp - Integers in a polynomial normal form --------------------===//

#include "Analysis/Solver/Term.h"
#include "llvm/ADT/SmallString.h"

namespace synclint {

/// A larger product is left as an uninterpreted function.
static constexpr size_t MaxMonomials = 64;

static Wide magnitude(Wide V) { return V < 0 ? -V : V; }

static Wide saturatingProduct(Wide A, Wide B) {
  Wide Product = 0;
  if (A != 0 && B != 0 &&
      (magnitude(A) >= Infinity || magnitude(B) >= Infinity ||
       __builtin_mul_overflow(A, B, &Product)))
    return (A < 0) == (B < 0) ? Infinity : -Infinity;
  return std::clamp(Product, -Infinity, Infinity);
}

/// A bound that has saturated the wrong way would be too tight.
static Interval loosen(Interval I) {
  return {I.Low <= -Infinity ? -Infinity : std::min(I.Low, Infinity / 2),
          I.High >= Infinity ? Infinity : std::max(I.High, -Infinity / 2)};
}

Interval operator+(const Interval &A, const Interval &B) {
  return loosen(
      {A.Low == -Infinity || B.Low == -Infinity ? -Infinity : A.Low + B.Low,
       A.High == Infinity || B.High == Infinity ? Infinity : A.High + B.High});
}

Interval operator-(const Interval &A) { return {-A.High, -A.Low}; }

Interval operator*(const Interval &A, const Interval &B) {
  const auto [Low, High] = std::minmax(
      {saturatingProduct(A.Low, B.Low), saturatingProduct(A.Low, B.High),
       saturatingProduct(A.High, B.Low), saturatingProduct(A.High, B.High)});
  return loosen({Low, High});
}

Interval hull(const Interval &A, const Interval &B) {
  return {std::min(A.Low, B.Low), std::max(A.High, B.High)};
}

Interval intersect(const Interval &A, const Interval &B) {
  const Interval Both = {std::max(A.Low, B.Low), std::min(A.High, B.High)};
  return Both.Low <= Both.High ? Both : A;
}

Wide floorDivide(Wide Dividend, Wide Divisor) {
  return Dividend / Divisor - (Dividend % Divisor < 0);
}

Wide greatestCommonDivisor(Wide A, Wide B) {
  while (B != 0)
    A = std::exchange(B, A % B);
  return magnitude(A);
}

Interval Monomial::range() const {
  Interval Product = {1, 1};
  llvm::SmallVector<const Atom *, 2> Left = Factors;
  for (const Atom *Index : Factors)
    if (Index->Cofactor && llvm::is_contained(Left, Index->Cofactor) &&
        llvm::is_contained(Left, Index)) {
      Product = Product * intersect(Index->Range * Index->Cofactor->Range,
                                    {0, Index->ProductLimit});
      Left.erase(llvm::find(Left, Index));
      Left.erase(llvm::find(Left, Index->Cofactor));
    }
  for (const Atom *Factor : Left)
    Product = Product * Factor->Range;
  return Product;
}

Wide Polynomial::constantPart() const {
  return !Monomials.empty() && Monomials.front().Factors.empty()
             ? Monomials.front().Coefficient
             : 0;
}

std::optional<Wide> Polynomial::constant() const {
  if (Monomials.empty() || Monomials.back().Factors.empty())
    return constantPart();
  return std::nullopt;
}

const Atom *Polynomial::soleAtom() const {
  if (Monomials.size() != 1U + (constantPart() != 0) ||
      Monomials.back().Factors.size() != 1)
    return nullptr;
  return Monomials.back().Factors.front();
}

static bool earlier(const Atom *A, const Atom *B) { return A->Id < B->Id; }

template <typename T>
static void appendBytes(llvm::SmallVectorImpl<char> &Key, T Value) {
  const auto Bytes = llvm::bit_cast<std::array<char, sizeof(T)>>(Value);
  Key.append(Bytes.begin(), Bytes.end());
}

Term TermPool::intern(llvm::SmallVector<Monomial, 2> Monomials) {
  llvm::sort(Monomials, [](const Monomial &A, const Monomial &B) {
    return std::lexicographical_compare(A.Factors.begin(), A.Factors.end(),
                                        B.Factors.begin(), B.Factors.end(),
                                        earlier);
  });
  Polynomial P;
  for (Monomial &M : Monomials) {
    if (P.Monomials.empty() || P.Monomials.back().Factors != M.Factors)
      P.Monomials.push_back(std::move(M));
    else
      P.Monomials.back().Coefficient += M.Coefficient;
    if (P.Monomials.back().Coefficient == 0)
      P.Monomials.pop_back();
  }

  llvm::SmallString<128> Key;
  for (const Monomial &M : P.Monomials) {
    appendBytes(Key, M.Coefficient);
    appendBytes(Key, static_cast<unsigned>(M.Factors.size()));
    for (const Atom *Factor : M.Factors)
      appendBytes(Key, Factor->Id);
  }
  Term &Interned = PolynomialsByKey[Key];
  if (Interned)
    return Interned;

  P.Id = Polynomials.size();
  P.Range = {0, 0};
  for (const Monomial &M : P.Monomials) {
    P.Range = P.Range + M.range() * Interval{M.Coefficient, M.Coefficient};
    P.Traits |= M.Factors.size() > 1 ? Nonlinear : 0;
    for (const Atom *Factor : M.Factors)
      P.Traits |= Factor->Traits;
  }
  return Interned = &Polynomials.emplace_back(std::move(P));
}

Atom &TermPool::atom(Atom::Kind Op, const SymbolKey &Symbol,
                     llvm::ArrayRef<Term> Arguments, Interval Range,
                     unsigned Traits) {
  llvm::SmallString<128> Key;
  appendBytes(Key, std::array{Symbol.What + size_t{0}, size_t(Symbol.Of),
                              Symbol.Details.size(), Symbol.Text.size()});
  for (const int64_t Detail : Symbol.Details)
    appendBytes(Key, Detail);
  Key += Symbol.Text;
  appendBytes(Key, static_cast<unsigned>(Op << 16 | Arguments.size()));
  for (const Term Argument : Arguments) {
    appendBytes(Key, Argument->Id);
    Traits |= Argument->Traits;
  }
  Atom *&Interned = AtomsByKey[Key];
  if (!Interned)
    Interned = &Atoms.emplace_back(Atom{
        Op, Symbol, llvm::SmallVector<Term, 2>(Arguments), Range,
        static_cast<uint8_t>(Traits), static_cast<unsigned>(Atoms.size())});
  return *Interned;
}

Term TermPool::constant(Wide Value) {
  Term &Known = Constants[Value];
  return Known = Known ? Known : intern({{Value, {}}});
}

Term TermPool::symbol(const SymbolKey &Symbol, Interval Range, unsigned Traits,
                      llvm::ArrayRef<Term> Arguments) {
  if (Range.Low == Range.High)
    return constant(Range.Low);
  return ofAtom(atom(Atom::Symbol, Symbol, Arguments, Range, Traits));
}

Term TermPool::index(const SymbolKey &Symbol, Term Bound, unsigned Traits) {
  if (Bound->Range.High <= 1)
    return constant(0);
  Atom &Index =
      atom(Atom::Symbol, Symbol, {}, {0, Bound->Range.High - 1}, Traits);
  if (!Bound->constant())
    Index.Below = Bound;
  return ofAtom(Index);
}

void TermPool::limitProduct(Term Index, Term Size, Wide Limit) {
  if (!Index->soleAtom() || !Size->soleAtom())
    return;
  Atom &Limited = Atoms[Index->soleAtom()->Id];
  Limited.Cofactor = Size->soleAtom();
  Limited.ProductLimit = Limit / Size->Monomials.back().Coefficient;
}

Term TermPool::add(Term A, Term B) {
  if (A->Monomials.empty() || B->Monomials.empty())
    return A->Monomials.empty() ? B : A;
  llvm::SmallVector<Monomial, 2> Sum = A->Monomials;
  llvm::append_range(Sum, B->Monomials);
  return intern(std::move(Sum));
}

Term TermPool::multiply(Term A, Term B) {
  const auto GiveUp = [&] {
    return symbol({SymbolKey::Product}, A->Range * B->Range, Unmodelled,
                  {A, B});
  };
  if (A->isTrue() || B->isTrue())
    return A->isTrue() ? B : A;
  if (!A->constant() && !B->constant()) {
    // A table of constants keeps the product linear.
    for (const auto &[Table, Other] : {std::pair(A, B), std::pair(B, A)})
      if (const Term Cases = forEachCase(
              Table, [&](Wide Value) { return multiply(Other, Value); }))
        return Cases;
    if (A->Monomials.size() * B->Monomials.size() > MaxMonomials)
      return GiveUp();
  }
  llvm::SmallVector<Monomial, 2> Product;
  for (const Monomial &Left : A->Monomials)
    for (const Monomial &Right : B->Monomials) {
      Monomial &M = Product.emplace_back();
      M.Coefficient = saturatingProduct(Left.Coefficient, Right.Coefficient);
      std::merge(Left.Factors.begin(), Left.Factors.end(),
                 Right.Factors.begin(), Right.Factors.end(),
                 std::back_inserter(M.Factors), earlier);
      if (magnitude(M.Coefficient) >= Infinity || M.Factors.size() > 8)
        return GiveUp();
    }
  return intern(std::move(Product));
}

std::pair<Term, Term> TermPool::split(Term A, const Monomial &Divisor) {
  llvm::SmallVector<Monomial, 2> Quotient, Rest;
  for (const Monomial &M : A->Monomials) {
    if (M.Coefficient % Divisor.Coefficient != 0 ||
        !std::includes(M.Factors.begin(), M.Factors.end(),
                       Divisor.Factors.begin(), Divisor.Factors.end(),
                       earlier)) {
      Rest.push_back(M);
      continue;
    }
    Monomial &Part =
        Quotient.emplace_back(Monomial{M.Coefficient / Divisor.Coefficient});
    std::set_difference(M.Factors.begin(), M.Factors.end(),
                        Divisor.Factors.begin(), Divisor.Factors.end(),
                        std::back_inserter(Part.Factors), earlier);
  }
  return {intern(std::move(Quotient)), intern(std::move(Rest))};
}

/// Puts each index that lowers the sum at its largest value.
bool TermPool::isNeverNegative(Term A) {
  for (unsigned Round = 0; Round < 4 && A->Range.Low < 0; ++Round) {
    Term Lowest = constant(0);
    for (const Monomial &M : A->Monomials) {
      const bool Lowers =
          M.Coefficient < 0 &&
          llvm::all_of(
              M.Factors, [](const Atom *F) { return F->Range.Low >= 0; });
      Term Product = constant(M.Coefficient);
      for (const Atom *Factor : M.Factors)
        Product =
            multiply(Product, Lowers && Factor->Below ? add(Factor->Below, -1)
                                                      : ofAtom(*Factor));
      Lowest = add(Lowest, Product);
    }
    if (std::exchange(A, Lowest) == Lowest)
      break;
  }
  return A->Range.Low >= 0;
}

Term TermPool::exactQuotient(Term A, const Monomial &Divisor) {
  const auto [Quotient, Rest] = split(A, Divisor);
  if (Divisor.Factors.empty()) {
    const Wide Low = floorDivide(Rest->Range.Low, Divisor.Coefficient);
    const bool Bounded =
        Rest->Range.Low > -Infinity && Rest->Range.High < Infinity;
    return Bounded && Low == floorDivide(Rest->Range.High, Divisor.Coefficient)
               ? add(Quotient, Low)
               : nullptr;
  }
  const Term Step = intern({Divisor});
  for (const Wide Carry : {0, -1}) {
    const Term Remainder = subtract(Rest, multiply(Step, Carry));
    if (isNeverNegative(Remainder) &&
        isNeverNegative(add(subtract(Step, Remainder), -1)))
      return add(Quotient, Carry);
  }
  return nullptr;
}

Term TermPool::divideByConstant(Term A, Wide Divisor) {
  if (const Term Exact = exactQuotient(A, {Divisor}))
    return Exact;
  const Wide Carry = floorDivide(A->constantPart(), Divisor);
  auto [Quotient, Rest] = split(add(A, -Carry * Divisor), {Divisor});
  Quotient = add(Quotient, Carry);
  if (const Term Cases = forEachCase(Rest, [&](Wide Value) {
        return constant(floorDivide(Value, Divisor));
      }))
    return add(Quotient, Cases);

  // Divide in two steps if the first is exact: (256*b + t) / 1024 = b / 4.
  llvm::SmallVector<Wide> Steps;
  for (const Monomial &M : Rest->Monomials)
    if (const Wide Step = greatestCommonDivisor(M.Coefficient, Divisor);
        Step > 1 && !M.Factors.empty())
      Steps.push_back(Step);
  llvm::sort(Steps, std::greater<>());
  for (const Wide Step : Steps)
    if (const Term First = exactQuotient(Rest, {Step}))
      return add(Quotient, divide(First, Divisor / Step));

  const auto Bound = [&](Wide V) {
    return magnitude(V) == Infinity ? V : floorDivide(V, Divisor);
  };
  return add(Quotient,
             ofAtom(atom(Atom::Quotient, {}, {Rest, constant(Divisor)},
                         {Bound(Rest->Range.Low), Bound(Rest->Range.High)})));
}

Term TermPool::divide(Term A, Term Divisor) {
  if (const auto Constant = Divisor->constant())
    return *Constant > 0 ? divideByConstant(A, *Constant) : constant(0);
  if (const Term Cases =
          forEachCase(Divisor, [&](Wide Value) { return divide(A, Value); }))
    return Cases;
  if (Divisor->Monomials.size() == 1 && Divisor->Range.Low > 0) {
    const Monomial &Only = Divisor->Monomials.front();
    if (const Term Exact = exactQuotient(A, Only))
      return Exact;
    // First by the constant factor: (32*w + lane) / (32*n) = w / n.
    if (const Term First = Only.Coefficient > 1
                               ? exactQuotient(A, {Only.Coefficient})
                               : nullptr)
      return divide(First, divide(Divisor, Only.Coefficient));
  }
  return ofAtom(atom(Atom::Quotient, {}, {A, Divisor}, hull(A->Range, {0, 0}),
                     Nonlinear));
}

} // namespace synclint
