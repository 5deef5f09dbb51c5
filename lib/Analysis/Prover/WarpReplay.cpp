//===- WarpReplay.cpp - Follows what a shuffle cannot read ----------------===//
//
// Most reductions by shuffles read lanes that take no part, and are right all
// the same, because those values never reach the lane that stores the result.
// Telling the two apart takes the lanes together, round by round. What is in
// memory is never known.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Prover/WarpReplay.h"
#include "IR/Evaluate.h"

namespace synclint {

/// In instructions, each run by all the active lanes.
static constexpr unsigned MaxSteps = 20000;

namespace {

struct LaneValue {
  std::optional<int64_t> Bits;
  /// The read that it rests on.
  std::optional<UndefinedRead> Poison;
};

struct Lane {
  /// Null once it has ended.
  const Block *Next = nullptr;
  const Block *Previous = nullptr;
  /// It skips a region in which its way is not known.
  bool IsLost = false;
  llvm::DenseMap<const Instruction *, LaneValue> Values;

  LaneValue valueOf(const Instruction &I) const {
    return I.Constant ? LaneValue{I.Constant} : Values.lookup(&I);
  }
};

class WarpReplay {
public:
  WarpReplay(const Graph &G, const Instruction &Target, unsigned Count,
             LaneInputs Input)
      : G(G), Target(Target), Input(Input), Lanes(Count) {
    for (Lane &Thread : Lanes)
      Thread.Next = &G.Code.front();
  }

  std::optional<UndefinedRead> run();

private:
  LaneValue compute(const Instruction &I, unsigned Index) const;
  LaneValue shuffle(const Instruction &I, unsigned Index) const;
  LaneValue vote(const Instruction &I, unsigned Index) const;
  std::optional<UndefinedRead> poisonStoredBy(const Instruction &Store) const;
  void enter(const Block &B, Lane &Thread) const;
  void leave(const Block &B, Lane &Thread) const;

  const Graph &G;
  const Instruction &Target;
  LaneInputs Input;
  std::vector<Lane> Lanes;
  llvm::SmallVector<unsigned, 64> Active;
};

} // namespace

LaneValue WarpReplay::shuffle(const Instruction &I, unsigned Index) const {
  const Lane &Thread = Lanes[Index];
  const auto Distance = Thread.valueOf(*I.operand(1)).Bits,
             Width = Thread.valueOf(*I.operand(2)).Bits;
  if (!Distance || !Width || *Width > G.WarpSize ||
      !llvm::isPowerOf2_64(*Width))
    return {};
  const int64_t Own = Index, First = Own & -*Width;
  int64_t Source = First + (*Distance & (*Width - 1));
  if (I.shuffleMode() != ShuffleMode::Index) {
    const bool IsXor = I.shuffleMode() == ShuffleMode::Xor;
    const int64_t By = *Distance & (G.WarpSize - 1);
    Source = IsXor                                ? Own ^ By
             : I.shuffleMode() == ShuffleMode::Up ? Own - By
                                                  : Own + By;
    if (Source >= First + *Width || (!IsXor && Source < First))
      Source = Own;
  }
  if (&I == &Target && Source != Own) {
    const auto Mask = Thread.valueOf(*I.operand(3)->operand(SyncMask)).Bits;
    if (Source >= std::ssize(Lanes) || (Mask && (*Mask >> Source & 1) == 0))
      return {std::nullopt, UndefinedRead{Index, unsigned(Source)}};
  }
  return llvm::is_contained(Active, Source)
             ? Lanes[Source].valueOf(*I.operand(0))
             : LaneValue();
}

LaneValue WarpReplay::vote(const Instruction &I, unsigned Index) const {
  const bool Counts = I.Op == Opcode::Ballot;
  const auto Among = Counts ? Lanes[Index].valueOf(*I.operand(1)).Bits : -1;
  if (!Among || llvm::any_of(Lanes, std::mem_fn(&Lane::IsLost)) ||
      (Counts && I.operand(0)->Constant != G.WarpSize))
    return {};
  uint64_t Votes = 0;
  for (const unsigned Voter : Active) {
    const auto Vote = Counts ? Lanes[Voter].valueOf(*I.operand(2)).Bits : 1;
    if (!Vote)
      return {};
    Votes |= uint64_t{*Vote != 0} << Voter;
  }
  return {wrapTo(I.Ty, static_cast<int64_t>(Votes) & *Among)};
}

LaneValue WarpReplay::compute(const Instruction &I, unsigned Index) const {
  const auto Operand = [&](unsigned Number) {
    return Lanes[Index].valueOf(*I.operand(Number));
  };
  const auto Pick = [](const LaneValue &Test, int64_t Match,
                       const LaneValue &Equal, const LaneValue &Other) {
    if (Test.Bits)
      return Test.Bits == Match ? Equal : Other;
    return LaneValue{std::nullopt, Test.Poison    ? Test.Poison
                                   : Equal.Poison ? Other.Poison
                                                  : std::nullopt};
  };
  switch (I.Op) {
  case Opcode::Argument:
  case Opcode::Register:
    return {Input(I, Index)};
  case Opcode::Copy:
  case Opcode::Assumed:
    return Operand(0);
  case Opcode::Butterfly:
    // In place of the operation, whose other operand was the lane's own.
    return {std::nullopt,
            Operand(1).Poison ? Operand(1).Poison : Operand(0).Poison};
  case Opcode::Select:
    return Pick(Operand(0), 0, Operand(2), Operand(1));
  case Opcode::Choose:
    return Pick(Operand(1), I.cellAddress(), Operand(2), Operand(0));
  case Opcode::Shuffle:
    return shuffle(I, Index);
  case Opcode::Ballot:
  case Opcode::ActiveMask:
    return vote(I, Index);
  default:
    break;
  }
  if (!I.isArithmetic() && I.Op != Opcode::Opaque)
    return {};
  LaneValue Result;
  llvm::SmallVector<int64_t, 2> Known;
  for (const unsigned Number : llvm::seq<unsigned>(I.Operands.size())) {
    const LaneValue V = Operand(Number);
    if (V.Bits)
      Known.push_back(*V.Bits);
    Result.Poison = Result.Poison ? Result.Poison : V.Poison;
  }
  if ((I.Op == Opcode::And || I.Op == Opcode::Mul) &&
      llvm::is_contained(Known, 0))
    return {0};
  if (I.isArithmetic() && Known.size() == I.Operands.size())
    Result.Bits = evaluate(I, Known);
  return Result;
}

std::optional<UndefinedRead>
WarpReplay::poisonStoredBy(const Instruction &Store) const {
  // Where many lanes fill shared memory, it may be that few cells are read.
  if (Active.size() > 1 &&
      llvm::any_of(G.Writes.lookup(&Store), [](const Region &R) {
        return R.Memory->Space != Object::Global;
      }))
    return std::nullopt;
  for (const unsigned Index : Active)
    for (const Instruction *Operand : Store.Operands)
      if (const auto Read = Lanes[Index].valueOf(*Operand).Poison)
        return UndefinedRead{Read->Reader, Read->Source, &Store};
  return std::nullopt;
}

/// All the phis of a header take their values at once.
void WarpReplay::enter(const Block &B, Lane &Thread) const {
  const bool Again =
      Thread.Previous && ControlFlow::isBackEdge(*Thread.Previous, B);
  llvm::SmallVector<std::pair<const Instruction *, LaneValue>> Phis;
  for (const Instruction *I : B.Instructions)
    if (I->Op == Opcode::Phi)
      Phis.emplace_back(I, Thread.valueOf(*I->operand(Again)));
  for (const auto &[Phi, V] : Phis)
    Thread.Values[Phi] = V;
  Thread.IsLost = false;
}

void WarpReplay::leave(const Block &B, Lane &Thread) const {
  Thread.Previous = &B;
  if (B.Successors.size() < 2) {
    Thread.Next = B.Successors.empty() ? nullptr : B.Successors.front();
    return;
  }
  if (const auto Holds = Thread.valueOf(conditionOf(B)).Bits) {
    Thread.Next = B.Successors[*Holds ? 0 : 1];
    return;
  }
  Thread.IsLost = true;
  Thread.Next = G.Flow.join(B);
  if (!Thread.Next)
    return;
  // Forget all that the region may compute, in this iteration or a later one.
  unsigned From = B.Id + 1;
  for (const Loop *L = G.Flow.loopOf(B); L && !L->contains(Thread.Next);
       L = L->getParentLoop())
    From = L->getHeader()->Id;
  if (ControlFlow::isBackEdge(B, *Thread.Next))
    Thread.Next = nullptr;
  for (auto &[I, V] : Thread.Values)
    if (Thread.Next && From <= I->Parent->Id && I->Parent->Id < Thread.Next->Id)
      V = {};
}

std::optional<UndefinedRead> WarpReplay::run() {
  for (size_t Steps = 0; Steps < MaxSteps;) {
    // A loop comes before its exits, so running the earliest block first makes
    // lanes meet again as soon as they can.
    const Block *B = nullptr;
    for (const Lane &Thread : Lanes)
      if (Thread.Next && (!B || Thread.Next->Id < B->Id))
        B = Thread.Next;
    if (!B)
      break;
    Active.clear();
    for (const auto &[Index, Thread] : llvm::enumerate(Lanes))
      if (Thread.Next == B) {
        Active.push_back(Index);
        enter(*B, Thread);
      }
    for (const Instruction *I : B->Instructions) {
      if (I->Op == Opcode::Store) {
        if (const auto Found = poisonStoredBy(*I))
          return Found;
      } else if (!I->Constant && I->Op != Opcode::Phi) {
        for (const unsigned Index : Active) {
          const LaneValue V = compute(*I, Index);
          Lanes[Index].Values[I] = V;
        }
      }
    }
    for (const unsigned Index : Active)
      leave(*B, Lanes[Index]);
    Steps += B->Instructions.size();
  }
  return std::nullopt;
}

std::optional<UndefinedRead> findUndefinedRead(const Graph &G,
                                               const Instruction &Shuffle,
                                               unsigned Lanes,
                                               LaneInputs Input) {
  return WarpReplay(G, Shuffle, Lanes, Input).run();
}

} // namespace synclint
