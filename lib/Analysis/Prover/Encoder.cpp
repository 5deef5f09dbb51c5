//===- Encoder.cpp - What one thread computes, as terms -------------------===//

#include "Analysis/Prover/Encoder.h"
#include "Analysis/Prover/BarrierIntervals.h"
#include "IR/Evaluate.h"
#include "llvm/Support/SaveAndRestore.h"

namespace synclint {

/// Values further back than this are left free, which also bounds the stack.
static constexpr unsigned MaxDepth = 400;
static constexpr unsigned MaxStepDepth = 24, MaxTableSize = 66;

int64_t typeCode(Type Ty) { return int64_t{Ty.Size} << 8 | Ty.Class; }

SymbolKey keyOfSymbolic(const Instruction &I) {
  return {
      SymbolKey::TemplateParameter, Owner::Everyone, {typeCode(I.Ty)}, I.Name};
}

Wide widen(Type Ty, int64_t Bits) {
  return Ty.Class == Type::Signed ? Wide{Bits}
                                  : Wide{static_cast<uint64_t>(Bits)};
}

Term Encoder::takes(const Block &From, unsigned Index) {
  if (From.Successors.size() < 2)
    return Terms.truth(true);
  const Term Holds = truth(conditionOf(From));
  return Index == 0 ? Holds : Terms.negate(Holds);
}

Term Encoder::reaches(const Block &Target) {
  const ControlFlow &Flow = Where.G.Flow;
  const auto Sources = [&](const Block &B) {
    llvm::SmallVector<const Block *, 2> Found;
    const Block *Above = Flow.immediateDominator(B);
    if (Above && Flow.postDominates(B, *Above))
      return decltype(Found){Above};
    for (const Block *Before : B.Predecessors)
      if (!ControlFlow::isBackEdge(*Before, B))
        Found.push_back(Before);
    return Found;
  };

  // Without recursion, as the way to a block can be very long.
  llvm::SmallVector<const Block *> Pending = {&Target};
  while (!Pending.empty()) {
    const Block &B = *Pending.back();
    const size_t Height = Pending.size();
    const auto Before =
        Reached.contains(&B) ? decltype(Sources(B))() : Sources(B);
    for (const Block *Source : Before)
      if (!Reached.contains(Source))
        Pending.push_back(Source);
    if (Pending.size() != Height)
      continue;
    Pending.pop_back();
    llvm::SmallVector<Term> Ways;
    for (const Block *Source : Before)
      Ways.push_back(
          Before.size() == 1 && Flow.postDominates(B, *Source)
              ? Reached[Source]
              : Terms.all({Reached[Source],
                           takes(*Source, Source->Successors.front() != &B)}));
    Reached.try_emplace(&B, Ways.empty() ? Terms.truth(true) : Terms.any(Ways));
  }
  return Reached[&Target];
}

llvm::SmallVector<Term> Encoder::iterationsAround(const Loop *L) {
  llvm::SmallVector<Term> Found;
  for (; L; L = L->getParentLoop())
    Found.push_back(iteration(*L));
  return Found;
}

Term Encoder::iteration(const Loop &L) {
  if (&L == ShiftedLoop)
    return ShiftedTo;
  const Interval Range = {0, Wide{1} << 62};
  const int64_t Number = Where.G.ordinal(*L.getHeader()->terminator());
  if (!Where.Uniform)
    return Terms.symbol({SymbolKey::Iteration, Thread.Tag, {Number}}, Range);
  if (L.contains(Where.Shared) && !(ShiftedLoop && ShiftedLoop->contains(&L)))
    return Terms.symbol({SymbolKey::Iteration, Owner::Everyone, {Number}},
                        Range);
  const bool Shared =
      Where.SharesUniformLoops &&
      (Where.Uniform->of(L) & bitsWithin(Where.Launch->Group)) == 0;
  return Terms.symbol({SymbolKey::LastIteration,
                       Shared ? Owner::Everyone : Thread.Tag,
                       {Number}},
                      Range, Shared ? 0 : PerThread,
                      iterationsAround(L.getParentLoop()));
}

Encoder &Encoder::shifted(const Loop &L, Term Distance) {
  std::unique_ptr<Encoder> &Later = Shifts[{&L, Distance}];
  if (!Later) {
    Later = std::make_unique<Encoder>(Where, Thread);
    Later->ShiftedLoop = &L;
    Later->ShiftedTo = Terms.add(iteration(L), Distance);
  }
  return *Later;
}

Encoder::Value Encoder::value(const Instruction &Original) {
  if (Original.Constant) {
    const Term Constant =
        Terms.constant(widen(Original.Ty, *Original.Constant));
    return {Constant, Constant->Range};
  }
  const Instruction &I = *Original.strip();
  if (const auto Found = Values.find(&I); Found != Values.end())
    return Found->second;
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  Value V = compute(I);
  V.Range = intersect(V.Range, V.Exact->Range);
  return Values[&I] = V;
}

Encoder::Value Encoder::compute(const Instruction &I) {
  const Interval Any = rangeOf(I.Ty);
  if (Depth > MaxDepth)
    return unknown(I, Any);
  if (I.isArithmetic())
    return arithmetic(I);
  switch (I.Op) {
  case Opcode::Register:
    if (Where.Launch) {
      const auto R = I.reg();
      return {Where.Launch->read(R, Thread),
              {0, R < Register::BlockIdx || R == Register::LinearId
                      ? 1023
                      : INT32_MAX}};
    }
    return unknown(I, Any);
  case Opcode::Argument:
    return Where.Launch ? Value{Where.Launch->argument(I), Any}
                        : unknown(I, Any);
  case Opcode::Symbolic:
    return {Where.Launch
                ? Where.Launch->argument(I)
                : Terms.symbol(keyOfSymbolic(I), Any, Unmodelled | FromOutside),
            Any};
  case Opcode::Shuffle: {
    // Every lane reads what it has itself, as in CUTLASS's index of a warp.
    const Scope Warp = scopeOfLanes(Where.G.WarpSize);
    const auto Width = I.operand(2)->Constant;
    if (Where.Uniform && Width && *Width <= Where.G.WarpSize &&
        (Where.Uniform->seenFrom(*I.operand(0), *I.Parent) &
         bitsWithin(Warp)) == 0)
      return value(*I.operand(0));
    return unknown(I, Any);
  }
  case Opcode::Select:
  case Opcode::Choose: {
    const bool Selects = I.Op == Opcode::Select;
    const Term Condition =
        Selects
            ? truth(*I.operand(0))
            : Terms.equal(term(*I.operand(1)), Terms.constant(I.cellAddress()));
    const Instruction &Then = *I.operand(Selects ? 1 : 2),
                      &Else = *I.operand(Selects ? 2 : 0);
    if (Condition->constant())
      return value(Condition->isTrue() ? Then : Else);
    const Value First = value(Then), Second = value(Else);
    return {Terms.choose(Condition, First.Exact, Second.Exact),
            hull(First.Range, Second.Range)};
  }
  case Opcode::Phi:
    return loopVariable(I);
  default:
    return unknown(I, Any);
  }
}

Encoder::Value Encoder::unknown(const Instruction &I, Interval Range) {
  const Scope Group = Where.Launch ? Where.Launch->Group : Scope::Thread;
  const bool IsUniform = !Where.Uniform || Where.Uniform->isUniform(I, Group);
  const bool CanDescend = Depth <= MaxDepth;
  const auto Operands = [&] {
    llvm::SmallVector<Term> Found;
    for (const Instruction *Operand : I.Operands)
      Found.push_back(term(*Operand));
    return Found;
  };
  // The same operation on the same operands is the same wherever it stands.
  if (CanDescend && I.Op == Opcode::Opaque && I.is(Flag::Pure) &&
      !I.is(Flag::Hidden)) {
    SymbolKey Key = {
        SymbolKey::PureOperation, Owner::Everyone, {typeCode(I.Ty)}, I.Name};
    for (const Instruction *Operand : I.Operands)
      Key.Details.push_back(typeCode(Operand->Ty));
    return {Terms.symbol(Key, Range, Unmodelled, Operands()), Range};
  }
  if (CanDescend && I.Op == Opcode::Load && Where.Uniform &&
      Where.G.readsConstant(I) && Group <= Scope::Block)
    return {Terms.symbol({SymbolKey::Memory, Owner::Everyone, {typeCode(I.Ty)}},
                         Range, Unmodelled, Operands()),
            Range};

  llvm::SmallVector<Term> Arguments =
      iterationsAround(Where.G.Flow.loopOf(*I.Parent));
  if (CanDescend && I.Op == Opcode::Load && Where.Uniform &&
      Group <= Scope::Block && Where.Uniform->isUndisturbed(I))
    if (const Term Address = term(*I.operand(0));
        !IsUniform || !Address->has(PerThread)) {
      Arguments.push_back(Address);
      const SymbolKey Key = {
          SymbolKey::Memory,
          Owner::Everyone,
          {typeCode(I.Ty), Where.G.ordinal(intervalStart(Where.G, I))}};
      return {Terms.symbol(Key, Range, Unmodelled, Arguments), Range};
    }
  bool Determined = IsUniform;
  if (!IsUniform && CanDescend) {
    const auto Code =
        I.Operands.empty() ? std::nullopt : I.operand(0)->Constant;
    const bool WithinGroup = Code && Group <= scopeOfGroup(*Code);
    Determined = true;
    if (I.Op == Opcode::Opaque ||
        (I.Op == Opcode::Load && Where.Uniform->dependsOnlyOnAddress(I, Group)))
      llvm::append_range(Arguments, Operands());
    else if ((I.Op == Opcode::Reduce || I.Op == Opcode::Ballot) && WithinGroup)
      Arguments.push_back(term(*I.operand(1)));
    else if (I.Op == Opcode::MatchAny &&
             Group <= scopeOfLanes(Where.G.WarpSize))
      llvm::append_range(Arguments, Operands());
    else if (I.Op == Opcode::Phi) {
      Arguments.push_back(term(*I.operand(0)));
      Determined = collectInputs(*I.operand(1), I, Arguments, 0);
    } else if (const Term Source =
                   I.Op == Opcode::Shuffle ? sourceLane(I) : nullptr)
      Arguments.push_back(Source);
    else
      Determined = false;
  }
  const bool Own = !Determined || !Where.Uniform;
  const SymbolKey Key = {IsUniform ? SymbolKey::UniformValue
                                   : SymbolKey::VaryingValue,
                         Own ? Thread.Tag : Owner::Everyone,
                         {Where.G.ordinal(I)}};
  return {Terms.symbol(Key, Range, Unmodelled | (Determined ? 0 : PerThread),
                       Arguments),
          Range};
}

Term Encoder::sourceLane(const Instruction &Shuffle) {
  const auto Width = term(*Shuffle.operand(2))->constant();
  if (!Where.Launch || Where.Launch->Group >= Scope::Block || !Width ||
      *Width <= 0 || *Width > 1024 || !llvm::isPowerOf2_64(*Width))
    return nullptr;
  // Counted from the start of the block, so that it is right for any group.
  const Term Own = Terms.modulo(Thread.Linear, *Width);
  const Term First = Terms.subtract(Thread.Linear, Own);
  const Value Distance = value(*Shuffle.operand(1));
  Term Read = nullptr;
  switch (Shuffle.shuffleMode()) {
  case ShuffleMode::Index:
    return Terms.add(First, Terms.modulo(Distance.Exact, *Width));
  case ShuffleMode::Up:
    Read = Terms.subtract(Own, Distance.Exact);
    break;
  case ShuffleMode::Down:
    Read = Terms.add(Own, Distance.Exact);
    break;
  case ShuffleMode::Xor: {
    // It can reach into the earlier segments of its warp.
    const Wide Span = std::max<Wide>(*Width, Where.G.WarpSize);
    const Term Lane = Terms.modulo(Thread.Linear, Span);
    const Term Both = bitwiseAnd({Lane, {0, Span - 1}}, Distance, UIntType);
    Read =
        Terms.subtract(Terms.add(Own, Distance.Exact), Terms.multiply(Both, 2));
    break;
  }
  }
  const bool IsXor = Shuffle.shuffleMode() == ShuffleMode::Xor;
  const Term Inside =
      Terms.all({IsXor ? Terms.truth(true) : Terms.nonNegative(Read),
                 Terms.less(Read, Terms.constant(*Width))});
  return Terms.add(First, Terms.choose(Inside, Read, Own));
}

bool Encoder::isPure(const Instruction &I) const {
  return I.isArithmetic() || I.Op == Opcode::Select || I.is(Flag::Pure) ||
         (I.Op == Opcode::Load && Where.Uniform &&
          Where.Launch->Group <= Scope::Block && Where.G.readsConstant(I));
}

bool Encoder::isInvariant(const Instruction &Value, const Loop &L,
                          unsigned Level) const {
  const Instruction &I = *Value.strip();
  if (I.Constant || !L.contains(I.Parent) || I.Op == Opcode::Register ||
      I.Op == Opcode::Symbolic)
    return true;
  return isPure(I) && Level < 8 &&
         llvm::all_of(
             I.Operands,
             [&](const Instruction *Operand) {
               return isInvariant(*Operand, L, Level + 1);
             });
}

/// How much \p Value exceeds the loop's variable, if that is the same in every
/// iteration and up to wrapping.
Term Encoder::stepOf(const Instruction &Value, const Instruction &Phi,
                     unsigned Level) {
  const Instruction &I = *Value.strip();
  const Loop &L = *Where.G.Flow.loopOf(*Phi.Parent);
  if (&I == &Phi)
    return Terms.constant(0);
  if (Level > MaxStepDepth || I.Ty.Size < Phi.Ty.Size ||
      I.Ty.Class == Type::Bool)
    return nullptr;
  if (I.Op == Opcode::Cast)
    return stepOf(*I.operand(0), Phi, Level + 1);
  if (I.Op == Opcode::Select) {
    const Term Step = stepOf(*I.operand(1), Phi, Level + 4);
    return Step && Step == stepOf(*I.operand(2), Phi, Level + 4) ? Step
                                                                 : nullptr;
  }
  if (I.Op != Opcode::Add && I.Op != Opcode::Sub && I.Op != Opcode::Offset)
    return nullptr;
  const unsigned Fixed =
      I.Op == Opcode::Add && isInvariant(*I.operand(0), L) ? 0 : 1;
  const Term Inner = isInvariant(*I.operand(Fixed), L)
                         ? stepOf(*I.operand(1 - Fixed), Phi, Level + 1)
                         : nullptr;
  if (!Inner)
    return nullptr;
  // A negative step keeps its sign when it is converted to unsigned.
  const Instruction *Amount = I.operand(Fixed)->strip();
  while (Amount->Op == Opcode::Cast &&
         Amount->Ty.Size >= Amount->operand(0)->Ty.Size &&
         Amount->operand(0)->Ty.Class == Type::Signed)
    Amount = Amount->operand(0)->strip();
  const Term Step = Amount->Constant && Amount->Ty.Size >= 4
                        ? Terms.constant(llvm::SignExtend64(*Amount->Constant,
                                                            Amount->Ty.bits()))
                        : term(*Amount);
  return Terms.add(Inner,
                   Terms.multiply(Step, I.Op == Opcode::Offset ? I.stride()
                                        : I.Op == Opcode::Sub  ? -1
                                                               : 1));
}

std::optional<int64_t> Encoder::constantGiven(const Instruction &Value,
                                              const Instruction &Phi,
                                              int64_t Current, unsigned Level) {
  const Instruction &I = *Value.strip();
  if (&I == &Phi)
    return Current;
  if (isInvariant(I, *Where.G.Flow.loopOf(*Phi.Parent))) {
    const auto Constant = term(I)->constant();
    return Constant ? std::optional(static_cast<int64_t>(*Constant))
                    : std::nullopt;
  }
  if (!I.isArithmetic() || Level > 6)
    return std::nullopt;
  llvm::SmallVector<int64_t, 2> Operands;
  for (const Instruction *Operand : I.Operands) {
    const auto Known = constantGiven(*Operand, Phi, Current, Level + 1);
    if (!Known)
      return std::nullopt;
    Operands.push_back(*Known);
  }
  return evaluate(I, Operands);
}

/// For a variable that halves, doubles or flips.
Term Encoder::tableOf(const Instruction &Phi, Wide First) {
  const Term Iteration = iteration(*Where.G.Flow.loopOf(*Phi.Parent));
  llvm::SmallVector<int64_t> Table = {static_cast<int64_t>(First)};
  Term Position = Iteration;
  while (true) {
    const auto Next = constantGiven(*Phi.operand(1), Phi, Table.back(), 0);
    // Past a first step, no value means an overflow, which never happens.
    if (Next ? *Next == Table.back() : Table.size() > 1)
      break;
    if (!Next || Table.size() == MaxTableSize)
      return nullptr;
    if (*Next == Table.front()) {
      Position = Terms.modulo(Iteration, Table.size());
      break;
    }
    Table.push_back(*Next);
  }
  Term Result = Terms.constant(widen(Phi.Ty, Table.back()));
  for (size_t Index = Table.size() - 1; Index-- > 0;)
    Result = Terms.choose(Terms.atMost(Position, Terms.constant(Index)),
                          Terms.constant(widen(Phi.Ty, Table[Index])), Result);
  return Result;
}

/// Returns whether the loop's variable and the invariant \p Inputs determine
/// \p Value.
bool Encoder::collectInputs(const Instruction &Value, const Instruction &Phi,
                            llvm::SmallVectorImpl<Term> &Inputs,
                            unsigned Level) {
  const Instruction &I = *Value.strip();
  if (&I == &Phi)
    return true;
  if (isInvariant(I, *Where.G.Flow.loopOf(*Phi.Parent))) {
    Inputs.push_back(term(I));
    return true;
  }
  return isPure(I) && Level < 6 &&
         llvm::all_of(
             I.Operands,
             [&](const Instruction *Operand) {
               return collectInputs(*Operand, Phi, Inputs, Level + 1);
             });
}

bool Encoder::controlsLoop(const Instruction &Phi, const Loop &L) const {
  llvm::SmallSetVector<const Instruction *, 16> Read;
  for (const Block *Controller : Where.G.Flow.controllingBranches(L))
    Read.insert(&conditionOf(*Controller));
  for (size_t Next = 0; Next < Read.size() && !Read.contains(&Phi); ++Next)
    if (Read[Next]->isArithmetic() || Read[Next]->Op == Opcode::Copy)
      Read.insert_range(Read[Next]->Operands);
  return Read.contains(&Phi);
}

Encoder::Value Encoder::loopVariable(const Instruction &Phi) {
  Interval Range = rangeOf(Phi.Ty);
  if (!Phi.Ty.isInteger())
    return unknown(Phi, Range);
  const Loop &L = *Where.G.Flow.loopOf(*Phi.Parent);
  const Value First = value(*Phi.operand(0));
  if (const Term Step = stepOf(*Phi.operand(1), Phi, 0)) {
    const Term Sum = Terms.add(First.Exact, Terms.multiply(iteration(L), Step));
    // Only an induction variable is taken not to wrap.
    if (Phi.Ty.Class == Type::Pointer || controlsLoop(Phi, L))
      return {Sum, intersect(Range,
                             First.Range + iteration(L)->Range * Step->Range)};
    return wrap({Sum, Sum->Range}, Phi.Ty);
  }
  if (const auto Start = First.Exact->constant())
    if (const Term Table = tableOf(Phi, *Start))
      return {Table, Range};

  const Instruction &Next = *Phi.operand(1)->strip();
  if ((Next.Op == Opcode::Shr || Next.Op == Opcode::Div) &&
      Next.operand(0)->strip() == &Phi && Next.operand(1)->Constant > 0 &&
      First.Exact->Range.Low >= 0)
    Range = intersect(Range, {0, First.Exact->Range.High});
  const Value Later = unknown(Phi, Range);
  if (First.Exact->has(PerThread) && !Later.Exact->has(PerThread))
    return Later;
  return {Terms.choose(Terms.isZero(iteration(L)), First.Exact, Later.Exact),
          Range};
}

} // namespace synclint
