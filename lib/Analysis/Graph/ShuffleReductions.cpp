//===- ShuffleReductions.cpp - Reductions by xor shuffles -----------------===//
//
// After v = op(v, shfl_xor(v, d)) with a commutative op, lanes that differ just
// in bit d agree. Once d has been every bit of the lane, so does the warp.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Graph/Passes.h"
#include "Analysis/Graph/Replay.h"

namespace synclint {

namespace {
struct Step {
  const Instruction *Input, *Shuffle;
};
} // namespace

/// The two values that \p I combines without regard to their order.
static std::optional<std::pair<const Instruction *, const Instruction *>>
combined(const Instruction &I) {
  if (I.is(Flag::Commutative) && I.Operands.size() == 2)
    return {{I.operand(0)->strip(), I.operand(1)->strip()}};
  if (I.Op != Opcode::Select)
    return std::nullopt;
  // A minimum or maximum that is spelled with a comparison.
  const Instruction *Test = I.operand(0)->strip();
  if (Test->Op == Opcode::Eq && Test->operand(1)->Constant == 0)
    Test = Test->operand(0)->strip();
  if (Test->Op != Opcode::Lt &&
      !(Test->Op == Opcode::Opaque && Test->Operands.size() == 2 &&
        Test->Name.starts_with("<") && Test->Name != "<<"))
    return std::nullopt;
  const std::pair Arms(I.operand(1)->strip(), I.operand(2)->strip());
  const std::pair Compared(Test->operand(0)->strip(),
                           Test->operand(1)->strip());
  if (Arms != Compared && Arms != std::pair(Compared.second, Compared.first))
    return std::nullopt;
  return Arms;
}

/// The value under any casts. Adds their types to \p Types, innermost first.
static const Instruction *withoutCasts(const Instruction &I,
                                       llvm::SmallVectorImpl<Type> &Types) {
  const Instruction *V = I.strip();
  for (; V->Op == Opcode::Cast; V = V->operand(0)->strip())
    Types.insert(Types.begin(), V->Ty);
  return V;
}

/// Leaves out the casts to a wider type and back, which change nothing.
static llvm::SmallVector<Type> withoutRoundTrips(Type From,
                                                 llvm::ArrayRef<Type> Casts) {
  llvm::SmallVector<Type> Kept = {From};
  for (const Type To : Casts) {
    if (Kept.size() > 1 && Kept.end()[-2] == To &&
        Kept.back().bits() >= To.bits())
      Kept.pop_back();
    else if (Kept.back() != To)
      Kept.push_back(To);
  }
  return Kept;
}

static std::optional<Step> asStep(const Instruction &I) {
  const auto Pair = combined(I);
  if (!Pair)
    return std::nullopt;
  for (const auto &[Own, Other] :
       {*Pair, std::pair(Pair->second, Pair->first)}) {
    // A bool or a short travels as an int. Both sides must end up alike.
    llvm::SmallVector<Type> OwnCasts, OtherCasts;
    const Instruction *Input = withoutCasts(*Own, OwnCasts),
                      *Shuffle = withoutCasts(*Other, OtherCasts);
    if (Shuffle->Op == Opcode::Shuffle &&
        Shuffle->shuffleMode() == ShuffleMode::Xor &&
        Shuffle->operand(2)->Constant &&
        withoutCasts(*Shuffle->operand(0), OtherCasts) == Input &&
        withoutRoundTrips(Input->Ty, OwnCasts) ==
            withoutRoundTrips(Input->Ty, OtherCasts))
      return Step{Input, Shuffle};
  }
  return std::nullopt;
}

static int64_t laneBit(const Step &S, int64_t Distance) {
  return Distance > 0 && llvm::isPowerOf2_64(Distance) &&
                 Distance < *S.Shuffle->operand(2)->Constant
             ? Distance
             : 0;
}

/// Points the uses of \p Inside beyond its loop at \p Outside.
static void replaceAfterLoop(Graph &G, const Loop &L, const Instruction *Inside,
                             Instruction *Outside) {
  for (const Block *B : llvm::drop_begin(G.Code.Blocks, Outside->Parent->Id))
    if (!L.contains(B))
      for (Instruction *User : B->Instructions)
        for (Instruction *&Operand : User->Operands)
          if (User != Outside && L.contains(Operand->Parent) &&
              Operand->strip() == Inside)
            Operand = Outside;
}

static void findInLoop(Graph &G, const Loop &L, Instruction &Phi) {
  const Instruction *Next = Phi.operand(1)->strip();
  llvm::SmallVector<Type> Casts;
  const auto S = asStep(*withoutCasts(*Next, Casts));
  if (!S || S->Input != &Phi || G.Flow.controllingBranches(L).size() != 1)
    return;
  const Block &Exiting = *G.Flow.controllingBranches(L).front();
  Block *After = Exiting.Successors[L.contains(Exiting.Successors[0])];
  const auto Distances = valuesInLoop(G, L, *S->Shuffle->operand(1));
  if (!Distances || L.contains(After))
    return;

  auto *Result = const_cast<Instruction *>(
      G.Flow.dominates(*Next->Parent, Exiting) ? Next : &Phi);
  Instruction *Reduced = G.Code.createNear(*Next, Opcode::Butterfly, Phi.Ty,
                                           {Phi.operand(0), Result});
  for (const int64_t Distance : *Distances)
    Reduced->setLaneBits(Reduced->laneBits() | laneBit(*S, Distance));
  Reduced->Parent = After;
  After->Instructions.insert(After->Instructions.begin(), Reduced);
  replaceAfterLoop(G, L, Result, Reduced);
}

void findShuffleReductions(Graph &G) {
  for (const Block *B : G.Code.Blocks)
    for (Instruction *I : B->Instructions) {
      if (I->Op == Opcode::Phi) {
        findInLoop(G, *G.Flow.loopOf(*B), *I);
      } else if (const auto S = asStep(*I);
                 S && S->Shuffle->operand(1)->Constant) {
        I->Op = Opcode::Butterfly;
        I->setLaneBits(laneBit(*S, *S->Shuffle->operand(1)->Constant));
        I->Flags = Flag::None;
        I->Operands = {S->Shuffle->operand(0),
                       const_cast<Instruction *>(S->Shuffle)};
      }
    }
}

} // namespace synclint
