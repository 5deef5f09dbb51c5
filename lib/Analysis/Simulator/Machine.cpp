//===- Machine.cpp - Values and control flow ------------------------------===//

#include "Analysis/Simulator/Machine.h"
#include "IR/Evaluate.h"

namespace synclint {

/// How many rounds of a loop are run. With a bound that is free, more rounds
/// are as good as another launch.
static constexpr int64_t MaxPlainRounds = 72, MaxRoundsWithSync = 12,
                         MaxIrregularRounds = 26, MaxFreePlainRounds = 34,
                         MaxFreeRoundsWithSync = 6, MinRounds = 3;
static constexpr unsigned MaxClusterSize = 4;
/// Of all threads together, which bounds their memory to 96 MiB.
static constexpr size_t MaxRegisters = 4 << 20;

Machine::Machine(const Program &Code, const Scenario &Given, bool IsLockstep,
                 uint64_t MaxSteps)
    : Code(Code), Given(Given), WarpSize(Code.G.WarpSize),
      BlockSize(Given.threadCount()), MaxSteps(MaxSteps),
      Memory(Code, Given, IsLockstep ? WarpSize : 1, Result),
      RoundsWithSync(Code.Loops.size(), MaxRoundsWithSync) {
  for (const Instruction *I : Code.Shared)
    Shared.push_back(!I            ? Value::of(0, Skipped | Unknown)
                     : I->Constant ? Value::of(*I->Constant)
                     : I->Op == Opcode::Undef
                         ? Value::of(0, I->Ty.isInteger() ? Unknown : Data)
                         : Given.Inputs.at(I));
  unsigned Blocks = 1;
  if (const auto &Cluster = Code.G.Entry.ClusterShape;
      Cluster && !Code.G.all(Opcode::MapRank).empty())
    if (const unsigned Size = (*Cluster)[0] * (*Cluster)[1] * (*Cluster)[2];
        Size <= MaxClusterSize) {
      ClusterShape = *Cluster;
      Blocks = Size;
    }
  if (size_t{Code.RegisterCount} * BlockSize * Blocks > MaxRegisters)
    return;
  Alive.assign(Blocks, BlockSize);
  Departed.resize(Blocks);
  Threads.resize(Blocks * BlockSize);
  Registers.resize(Threads.size() * Code.RegisterCount);
  Result.Steps = Registers.size() / 16;
  for (auto [Id, T] : llvm::enumerate(Threads)) {
    T.Now = {static_cast<uint32_t>(Id), 1};
    T.Rank = Id / BlockSize;
    T.Registers = Registers.data() + Id * Code.RegisterCount;
  }
}

RunResult Machine::run() && {
  for (bool Moved = true;
       !IsHalted && (std::exchange(Moved, false) || closeStalledMeeting() ||
                     failStalledTests());)
    for (Thread &T : Threads) {
      if (T.State == Thread::Yielded ||
          (T.State == Thread::Testing && test(T, Code.Steps[T.Next - 1])))
        T.State = Thread::Ready;
      if (T.State == Thread::Ready && !IsHalted) {
        resume(T);
        Moved = true;
      }
    }

  const auto Any = [&](Thread::Status State) {
    return llvm::any_of(Threads,
                        [&](const Thread &T) { return T.State == State; });
  };
  if (!IsHalted && !Any(Thread::Stopped) && !Threads.empty()) {
    Result.IsComplete = !Any(Thread::Waiting) && !Any(Thread::Testing);
    if (Any(Thread::Testing))
      reportDeadlock();
    else
      Result.IsMisshapen |= !Result.IsComplete;
  }
  Result.FollowedProtocol = Result.IsComplete && !IsProtocolOpaque;
  Memory.finish();
  if (ProtocolFault)
    Result.Faults.assign(!IsProtocolOpaque && Given.IsLevel, *ProtocolFault);
  if (Result.FailedAssumption)
    Result.Faults.clear();
  return std::move(Result);
}

void Machine::resume(Thread &T) {
  while (T.State == Thread::Ready && !IsHalted) {
    const Step &S = Code.Steps[T.Next++];
    IsHalted = ++Result.Steps > MaxSteps;
    switch (S.Op) {
    case Opcode::Jump:
      follow(T, Code.Edges[S.Detail]);
      break;
    case Opcode::Branch:
      branch(T, S);
      break;
    case Opcode::Return:
    case Opcode::Exit:
    case Opcode::Trap:
      finish(T);
      break;
    case Opcode::Store:
      Result.Steps += 3;
      Memory.store(S, T, iteration(T, S), operand(T, S, 0), operand(T, S, 1));
      break;
    case Opcode::Assume:
      if (const Value &Holds = operand(T, S, 0);
          (Holds.Bits != 0) != S.I->holds() &&
          !Holds.has(Data | Unknown | Loaded) && !T.Guard) {
        Result.FailedAssumption = S.I;
        IsHalted = true;
      }
      break;
    case Opcode::Sync:
      synchronize(T, S);
      break;
    case Opcode::Shuffle:
    case Opcode::Reduce:
    case Opcode::Ballot:
    case Opcode::MatchAny:
    case Opcode::ActiveMask:
      exchange(T, S);
      break;
    default:
      if (S.I->isAsync())
        runAsync(T, S);
      else
        T.Registers[S.Result] = compute(T, S);
    }
  }
}

Value Machine::compute(Thread &T, const Step &S) {
  const Instruction &I = *S.I;
  if (S.Op >= Opcode::Add && S.Op <= Opcode::Lt) {
    Value Computed =
        applyBinary(S.Op, I.operand(0)->Ty, operand(T, S, 0), operand(T, S, 1));
    // A ticket that is scaled names a piece of work, and no longer a turn.
    if (S.Op == Opcode::Mul)
      Computed.Marks &= ~Polled;
    return Computed;
  }
  if (isUnknownCode(I)) {
    T.Stretch += I.Id * 2 + 2;
    if (S.Op == Opcode::Call || I.is(Flag::Dispatch))
      Memory.noteGap();
  }
  switch (S.Op) {
  case Opcode::Cast:
    return applyCast(I.Ty, operand(T, S, 0));
  case Opcode::Offset:
    return offset(T, S);
  case Opcode::Load:
    Result.Steps += 3;
    return Memory.load(S, T, iteration(T, S), operand(T, S, 0));
  case Opcode::Register:
    return read(T, I.reg());
  case Opcode::Select:
  case Opcode::Choose: {
    const bool Selects = S.Op == Opcode::Select;
    const Value &Test = operand(T, S, Selects ? 0 : 1);
    Value Chosen = operand(T, S,
                           Selects                        ? (Test.Bits ? 1 : 2)
                           : Test.Bits == I.cellAddress() ? 2
                                                          : 0);
    Chosen.Marks |= Test.Marks & ~Real;
    // A search for a thread's own key in a table ends where the data says.
    if (Test.has(Loaded) && Test.has(Varies))
      Chosen.Marks |= Data;
    // What is free may decide that an access runs, but not where it goes.
    if (Test.has(Free) && Test.has(Varies) && I.Ty.isInteger() && Selects &&
        Test.Bits != Test.Twin)
      Chosen.Twin = uint64_t(Chosen.Twin) + (T.id() + 1) * 4099;
    return Chosen;
  }
  case Opcode::Opaque: {
    llvm::SmallVector<Value, 4> Operands;
    for (const Slot Each : S.Operands)
      Operands.push_back(at(T, Each));
    Result.Steps += Operands.size();
    return Code.Operations[S.Detail].apply(I, Operands, Given.Seed);
  }
  case Opcode::Butterfly: {
    // One step has lost its operation, and only that it commutes is known.
    Value Reduced = operand(T, S, 1);
    if (I.operand(1)->Op != Opcode::Shuffle)
      return Reduced;
    Reduced.inherit(operand(T, S, 0));
    const uint64_t Hash = mix(Reduced.Bits, 0) + mix(operand(T, S, 0).Bits, 0);
    Reduced.Bits = Reduced.Twin = I.Ty.isInteger() ? smallData(Hash) : Hash;
    Reduced.Marks = (Reduced.Marks & ~Real) | (Reduced.has(Data) ? 0 : Unknown);
    return Reduced;
  }
  case Opcode::Elect:
    return Value::of(
        T.id() % BlockSize % WarpSize ==
            unsigned(llvm::countr_zero<uint64_t>(operand(T, S, 0).Bits)),
        Varies);
  case Opcode::ClusterRank:
    return Value::of(T.Rank);
  case Opcode::ClusterSize:
    return Value::of(Alive.size(),
                     Alive.size() == 1 && Code.G.Entry.ClusterShape ? Unknown
                                                                    : 0);
  case Opcode::MapRank: {
    Value Mapped = operand(T, S, 0);
    const Value &Rank = operand(T, S, 1);
    Mapped.Rank = Rank.Bits + 1;
    Mapped.Marks |=
        Rank.isExact() && uint64_t(Rank.Bits) < Alive.size() ? 0 : Unknown;
    return Mapped;
  }
  case Opcode::Unknown:
    return unknown(T, S);
  default:
    return Value::of(mix(I.Id, T.id()) & 1, Unknown | Varies);
  }
}

Value Machine::offset(const Thread &T, const Step &S) const {
  Value Sum = operand(T, S, 0);
  const Value &Index = operand(T, S, 1);
  int64_t Stride = S.I->stride();
  if (Code.G.Entry.IsDependent) {
    const auto IsRow = [](const Instruction &I) {
      return I.Op == Opcode::Offset &&
             std::abs(I.stride()) >= Object::Spacing / 4;
    };
    const Instruction &Base = *S.I->operand(0)->strip();
    // Rows of unknown length lie far apart. Nothing is known of deeper arrays,
    // or of the members of a dependent type.
    constexpr int64_t RowSize = 4 * 1031;
    if ((IsRow(*S.I) && IsRow(Base)) ||
        (Stride == 1 && Base.Op == Opcode::Offset &&
         std::abs(Base.stride()) == DependentSize))
      Sum.Marks |= Unknown;
    Stride = IsRow(*S.I)                         ? RowSize
             : std::abs(Stride) == DependentSize ? Stride / 1024
                                                 : Stride;
  }
  Sum.inherit(Index);
  Sum.Bits += uint64_t(Index.Bits) * Stride;
  Sum.Twin += uint64_t(Index.Twin) * Stride;
  Sum.Marks |= Stride == 0 ? Unknown : 0;
  return Sum;
}

Value Machine::read(const Thread &T, Register R) const {
  if (R == Register::LinearId)
    return Value::of(T.id() % BlockSize, Varies);
  const unsigned Axis = llvm::to_underlying(R) % 3;
  if (R < Register::BlockIdx)
    return Value::of(Given.indexOf(T.id())[Axis],
                     Given.Shape[Axis] > 1 ? Varies : 0);
  if (R < Register::BlockDim)
    return Value::of(Given.BlockIndex[Axis] / ClusterShape[Axis] *
                         ClusterShape[Axis] +
                     Scenario{ClusterShape}.indexOf(T.Rank)[Axis]);
  return R < Register::GridDim ? Value::of(Given.Shape[Axis])
                               : Given.Grid[Axis];
}

Value Machine::unknown(const Thread &T, const Step &S) const {
  const Instruction &I = *S.I;
  // A nameless index stands for any element that a library may touch.
  const bool IsAnyIndex = I.Name.empty() && I.Ty == LongType;
  if (I.scope() >= Scope::Block && !IsAnyIndex && I.Ty.Class != Type::Pointer)
    return {I.Ty == BoolType ? (Given.Seed + 1) % 2 : 1 + Given.Seed % 2,
            unrelated(I.Id), Free | Loaded};
  // A thread's own data is new each time.
  const uint64_t Hash =
      mix(I.Id, I.scope() == Scope::Thread && !I.Ty.isInteger()
                    ? Result.Steps
                    : T.id() / laneCount(std::min(I.scope(), Scope::Block)));
  return Value::of(I.Ty == BoolType   ? Hash & 1
                   : I.Ty.isInteger() ? smallData(Hash)
                                      : Hash,
                   Unknown | Varies);
}

void Machine::branch(Thread &T, const Step &S) {
  const Value &Test = operand(T, S, 0);
  const Edge *Ways = &Code.Edges[S.Detail];
  bool Taken = Test.Bits == 0;
  Result.BranchMarks |= Test.Marks;
  if (Test.has(Data | Unknown | Loaded))
    Memory.noteBranchOnData(*S.I);
  if (Test.has(Polled))
    T.Stretch = newStretch();
  if (const uint8_t Doubt = Test.Marks & (Data | Unknown)) {
    if ((Doubt & Unknown) && Code.GuardsSync.contains(S.I)) {
      T.State = Thread::Stopped;
      return;
    }
    if (!T.Guard)
      T.GuardEnd = Ways[2].Target;
    T.Guard |= Doubt;
    IsProtocolOpaque |= Code.GuardsSync.contains(S.I);
  }

  const bool Exit = Ways[1].Leaves >= 0;
  if (const int Left = Ways[Exit].Leaves; Left >= 0 && Ways[!Exit].Leaves < 0) {
    const ProgramLoop &L = Code.Loops[Left];
    const int64_t Rounds = T.Registers[L.Counter].Bits;
    // To skip all the barriers of a loop takes a launch that shows it.
    if (Taken == Exit && Rounds == 0 && L.HasSync && Test.has(Free) &&
        !Test.has(Varies) && S.I->is(Flag::LoopTest) &&
        Code.G.Flow.isHeader(*S.I->Parent) && L.IsRegular) {
      T.Stretch += S.I->Id * 2 + 2;
      Memory.noteGap();
    }
    // One long loop must leave steps for what follows it. Some threads may
    // have begun this round, so the cut comes after it.
    if (Result.Steps > MaxSteps / 8)
      RoundsWithSync[Left] =
          std::min(RoundsWithSync[Left], std::max(Rounds + 1, MinRounds));
    const int64_t Limit = !L.IsRegular ? MaxIrregularRounds
                          : L.HasSync
                              ? std::min(RoundsWithSync[Left],
                                         Test.has(Free) ? MaxFreeRoundsWithSync
                                                        : MaxRoundsWithSync)
                          : Test.has(Free | Data | Unknown) ? MaxFreePlainRounds
                                                            : MaxPlainRounds;
    if (Taken != Exit && Rounds >= Limit && !S.I->operand(0)->Constant) {
      if (!L.IsRegular) {
        T.State = Thread::Stopped;
        return;
      }
      Taken = Exit;
      Memory.noteGap();
      for (const Slot Each : L.Results)
        T.Registers[Each].Marks |= Unknown;
    }
  }
  follow(T, Ways[Taken]);
}

void Machine::follow(Thread &T, const Edge &Way) {
  if (Way.Target == Edge::End)
    return finish(T);
  T.Next = Way.Target;
  if (T.Next == T.GuardEnd)
    T.Guard = 0;
  if (Way.Enters < 0)
    return;
  const ProgramLoop &L = Code.Loops[Way.Enters];
  int64_t &Rounds = T.Registers[L.Counter].Bits;
  Rounds = Way.IsBack ? Rounds + 1 : 0;
  // All phis take their values at once.
  llvm::SmallVector<Value, 8> Next;
  for (const ProgramLoop::Phi &Phi : L.Phis)
    Next.push_back(at(T, Way.IsBack ? Phi.Next : Phi.First));
  for (size_t Index = 0; Index < Next.size(); ++Index)
    T.Registers[L.Phis[Index].Result] = Next[Index];
  Result.Steps += Next.size();
}

void Machine::finish(Thread &T) {
  T.State = Thread::Finished;
  --Alive[T.Rank];
  release(T, Departed[T.Rank]);
}

RunResult simulate(const Program &Code, const Scenario &Given, bool IsLockstep,
                   uint64_t MaxSteps) {
  return Machine(Code, Given, IsLockstep, MaxSteps).run();
}

} // namespace synclint
