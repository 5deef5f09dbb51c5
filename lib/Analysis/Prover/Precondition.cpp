//===- Precondition.cpp - One fact that clears a finding ------------------===//

#include "Analysis/Prover/Precondition.h"
#include <numeric>

namespace synclint {

static constexpr size_t MaxArguments = 3, MaxValues = 200;
static constexpr int64_t MaxThreads = 1024, MaxBound = 1 << 16;

std::optional<Precondition>
Precondition::join(const Precondition &Other) const {
  if (Subject != Other.Subject || Relation != Other.Relation || !Bound ||
      !Other.Bound)
    return std::nullopt;
  return Precondition{Subject, Relation,
                      Relation == MultipleOf ? std::lcm(*Bound, *Other.Bound)
                      : Relation == AtLeast  ? std::max(*Bound, *Other.Bound)
                                             : std::min(*Bound, *Other.Bound)};
}

/// Null if the kernel has no such argument.
static Term encode(const Precondition &Fact, const Encoder::Setting &Where) {
  TermPool &Terms = Where.Terms;
  const Term Width = Where.Launch->BlockShape[0];
  const Term Bound = Fact.Bound ? Terms.constant(*Fact.Bound) : Width;
  Term Value = Fact.Subject.empty() ? Width : nullptr;
  for (const Instruction *I : Where.G.all(Opcode::Argument))
    if (!Value && nameOfArgument(Where.G.Entry, *I) == Fact.Subject) {
      Value = Where.Launch->argument(*I);
      // Next to blockDim.x, an int becomes unsigned.
      if (!Fact.Bound && I->Ty.Class == Type::Signed && I->Ty.Size <= 4)
        Value = Terms.modulo(Value, Wide{1} << 32);
    }
  if (!Value)
    return nullptr;
  switch (Fact.Relation) {
  case Precondition::MultipleOf:
    return Terms.isZero(Terms.modulo(Value, Bound));
  case Precondition::AtLeast:
    return Terms.atMost(Bound, Value);
  case Precondition::AtMost:
    return Terms.atMost(Value, Bound);
  }
  llvm_unreachable("covered switch");
}

Solver::Answer PreconditionSearch::solve(const Hazard &Question,
                                         const Precondition &Fact) {
  const Encoder::Setting &Where = Question.Threads->First.Where;
  const Term Holds = encode(Fact, Where);
  if (!Holds)
    return Solver::Answer::Unknown;
  return Smt.solve(Where.Terms, Where.Terms.all({Question.Goal, Holds}),
                   Question.Threads->factsAt(*Question.Branch));
}

bool PreconditionSearch::clears(const Precondition &Fact) {
  return llvm::all_of(Hazards,
                      [&](const Hazard &Each) {
                        return solve(Each, Fact) ==
                               Solver::Answer::Unsatisfiable;
                      }) &&
         solve(Sync, Fact) == Solver::Answer::Satisfiable;
}

std::optional<Precondition>
PreconditionSearch::findFor(const std::string &Argument,
                            const std::set<int64_t> &Sizes) {
  const auto &Shape = Sync.Threads->First.Where.Launch->BlockShape;
  const auto Try = [&](Precondition::Kind Relation,
                       std::optional<int64_t> Bound) {
    const Precondition Fact = {Argument, Relation, Bound};
    return clears(Fact) ? std::optional(Fact) : std::nullopt;
  };

  // Start from a multiple of every size in sight, and take factors away.
  int64_t Multiple = 2 * G.WarpSize;
  for (const Term Extent : Shape)
    Multiple =
        std::lcm<int64_t>(Multiple, int64_t(Extent->constant().value_or(1)));
  const int64_t Tile = int64_t(Shape[0]->constant().value_or(1));
  for (const int64_t Size : Sizes)
    if (const int64_t Larger = std::lcm(Multiple, Size * Tile);
        Larger <= MaxBound)
      Multiple = Larger;
    else if (std::lcm(Multiple, Size) <= MaxBound)
      Multiple = std::lcm(Multiple, Size);
  if (auto Found = Try(Precondition::MultipleOf, Multiple)) {
    for (int64_t Factor = 2, Rest = Multiple; Rest > 1; ++Factor)
      for (bool Helps = true; Rest % Factor == 0; Rest /= Factor)
        if (const auto Weaker =
                Helps && *Found->Bound > Factor
                    ? Try(Precondition::MultipleOf, *Found->Bound / Factor)
                    : std::nullopt)
          Found = Weaker;
        else
          Helps = false;
    return Found;
  }
  const std::optional<int64_t> Width = Shape[0]->constant();
  if (!Width)
    if (const auto Found = Try(Precondition::MultipleOf, std::nullopt))
      return Found;
  return Try(Precondition::AtLeast, Width);
}

std::optional<Precondition> PreconditionSearch::find() {
  llvm::SmallSetVector<const Instruction *, 32> Values;
  for (const Hazard &Each : Hazards)
    Values.insert(&conditionOf(*Each.Branch));
  llvm::SmallVector<std::string> Arguments;
  std::set<int64_t> Sizes;
  LaunchTerms &Launch = *Sync.Threads->First.Where.Launch;
  for (size_t Next = 0; Next < std::min(Values.size(), MaxValues); ++Next) {
    const Instruction &I = *Values[Next];
    if (I.Constant) {
      if (*I.Constant > 1 && *I.Constant <= MaxThreads)
        Sizes.insert(*I.Constant);
    } else if (I.Op == Opcode::Argument) {
      if (const auto Name = nameOfArgument(G.Entry, I);
          Name && I.Ty.Class != Type::Bool && !Launch.argument(I)->constant())
        Arguments.push_back(*Name);
    } else if (I.Op != Opcode::Load) {
      for (const Instruction *Operand : I.Operands)
        Values.insert(Operand->Constant ? Operand : Operand->strip());
    }
  }

  for (const std::string &Name :
       llvm::ArrayRef(Arguments).take_front(MaxArguments))
    if (const auto Found = findFor(Name, Sizes))
      return Found;
  for (const int64_t Size : llvm::reverse(Sizes))
    if (Precondition Fact = {"", Precondition::AtMost, Size};
        Size >= G.WarpSize && !Launch.BlockShape[0]->constant() && clears(Fact))
      return Fact;
  return std::nullopt;
}

} // namespace synclint
