//===- Sampling.cpp - Tries a formula on a few values ---------------------===//

#include "Analysis/Solver/Sampling.h"
#include <map>
#include <random>

namespace synclint {

namespace {

constexpr unsigned SampleCount = 48;

class Sample {
public:
  explicit Sample(unsigned Seed)
      : Random(Seed + 1), Spread(Wide{2} << Seed % 9) {}

  bool satisfies(Term Formula) { return evaluate(Formula) != 0 && IsValid; }

private:
  Wide evaluate(Term T);
  Wide evaluate(const Atom &A);
  Wide draw(const Atom &Symbol);

  /// The standard fixes this engine's output, so all machines agree.
  std::minstd_rand Random;
  Wide Spread;
  bool IsValid = true;
  llvm::DenseMap<const Atom *, Wide> Values;
  std::map<std::pair<SymbolKey, std::vector<Wide>>, Wide> Symbols;
};

} // namespace

Wide Sample::evaluate(Term T) {
  Wide Sum = 0;
  for (const Monomial &M : T->Monomials) {
    Wide Product = 1;
    for (const Atom *Factor : M.Factors)
      IsValid &= !__builtin_mul_overflow(Product, evaluate(*Factor), &Product);
    IsValid &= M.Factors.size() < 2 || M.range().contains({Product, Product});
    IsValid &= !__builtin_mul_overflow(Product, M.Coefficient, &Product) &&
               !__builtin_add_overflow(Sum, Product, &Sum);
  }
  return Sum;
}

Wide Sample::draw(const Atom &Symbol) {
  std::vector<Wide> Arguments;
  for (const Term Argument : Symbol.Arguments)
    Arguments.push_back(evaluate(Argument));
  Interval Range = Symbol.Range;
  if (Symbol.Below)
    Range.High = std::min(Range.High, evaluate(Symbol.Below) - 1);
  const Wide Least = std::max(Range.Low, std::min<Wide>(0, Range.High));
  const Wide Drawn =
      Least +
      Random() / 8 % std::clamp<Wide>(Range.High - Least + 1, 1, Spread);
  const Wide Value = Symbols
                         .try_emplace({Symbol.Key, Arguments},
                                      Random() / 8 % 4 ? Drawn : Least)
                         .first->second;
  IsValid &= Range.contains({Value, Value});
  return Value;
}

Wide Sample::evaluate(const Atom &A) {
  if (const auto Known = Values.find(&A); Known != Values.end())
    return Known->second;
  const auto Argument = [&](unsigned Index) {
    return evaluate(A.Arguments[Index]);
  };
  Wide Value = 0;
  switch (A.Op) {
  case Atom::Symbol:
    Value = draw(A);
    break;
  case Atom::Quotient:
    if (const Wide Divisor = Argument(1); Divisor > 0)
      Value = floorDivide(Argument(0), Divisor);
    break;
  case Atom::IfThenElse:
    Value = Argument(Argument(0) ? 1 : 2);
    break;
  case Atom::NonNegative:
    Value = Argument(0) >= 0;
    break;
  case Atom::IsZero:
    Value = Argument(0) == 0;
    break;
  case Atom::All:
    Value = llvm::all_of(A.Arguments, [&](Term T) { return evaluate(T) != 0; });
    break;
  }
  return Values[&A] = Value;
}

bool holdsOnSample(Term Formula) {
  for (unsigned Seed = 0; Seed < SampleCount; ++Seed)
    if (Sample(Seed).satisfies(Formula))
      return true;
  return false;
}

} // namespace synclint
