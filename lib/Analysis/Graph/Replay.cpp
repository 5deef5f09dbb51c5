//===- Replay.cpp - Runs one thread on concrete values --------------------===//

#include "Analysis/Graph/Replay.h"
#include "IR/Evaluate.h"

namespace synclint {

static constexpr unsigned MaxSteps = 20000;

Replay::Replay(const Graph &G, const Instruction &Target, const Loop *Within)
    : G(G), Target(Target), Within(Within) {
  llvm::SmallVector<const Instruction *> Pending;
  const auto Need = [&](const Instruction *I) {
    if ((!I->Constant || I == &Target) &&
        (!Within || Within->contains(I->Parent)) && Slice.insert(I).second)
      Pending.push_back(I);
  };
  Need(&Target);
  while (!Pending.empty()) {
    const Instruction *I = Pending.pop_back_val();
    if (I->Op == Opcode::Argument || I->Op == Opcode::Register)
      Needed.push_back(I);
    else if (I->Op == Opcode::Branch &&
             llvm::is_contained({Opcode::Opaque, Opcode::Load},
                                I->operand(0)->strip()->Op))
      Closed = false;
    else if (I->Op == Opcode::Load || I->Op == Opcode::Unknown ||
             I->Op == Opcode::Symbolic)
      Closed = false;
    if (I->Op == Opcode::Sync)
      Need(I->operand(SyncMask));
    else if (I->Op != Opcode::Load)
      llvm::for_each(I->Operands, Need);
    for (const Block *Controller : G.Flow.controlDependences(*I->Parent))
      Need(Controller->terminator());
  }
}

std::optional<int64_t> Replay::compute(const Instruction &I,
                                       Inputs Input) const {
  switch (I.Op) {
  case Opcode::Argument:
  case Opcode::Register:
    return Input(I);
  case Opcode::Copy:
  case Opcode::Assumed:
    return valueOf(*I.operand(0));
  case Opcode::Select: {
    const auto Condition = valueOf(*I.operand(0));
    return Condition ? valueOf(*I.operand(*Condition ? 1 : 2)) : std::nullopt;
  }
  case Opcode::Choose: {
    const auto Pointer = valueOf(*I.operand(1));
    return Pointer ? valueOf(*I.operand(*Pointer == I.cellAddress() ? 2 : 0))
                   : std::nullopt;
  }
  default:
    break;
  }
  if (!I.isArithmetic())
    return std::nullopt;
  llvm::SmallVector<int64_t, 2> Operands;
  for (const Instruction *Operand : I.Operands) {
    const auto V = valueOf(*Operand);
    if (!V)
      return std::nullopt;
    Operands.push_back(*V);
  }
  return evaluate(I, Operands);
}

/// All the phis of a header take their values at once.
void Replay::enterHeader(const Block &Header, bool Again) {
  unsigned &Count = Iterations[G.Flow.loopOf(Header)];
  Count = Again ? Count + 1 : 0;
  llvm::SmallVector<std::pair<const Instruction *, std::optional<int64_t>>>
      Next;
  for (const Instruction *I : Header.Instructions)
    if (I->Op == Opcode::Phi && Slice.contains(I))
      Next.emplace_back(I, valueOf(*I->operand(Again)));
  for (const auto &[Phi, V] : Next)
    Values[Phi] = V;
}

std::optional<std::vector<Replay::Arrival>> Replay::run(Inputs Input) {
  Values.clear();
  Seen.clear();
  std::vector<Arrival> Arrivals;
  const Block *Previous = nullptr;
  const Block *B = Within ? Within->getHeader() : &G.Code.front();
  for (unsigned Steps = 0; B && (!Within || Within->contains(B)); ++Steps) {
    if (Steps == MaxSteps)
      return std::nullopt;
    if (G.Flow.isHeader(*B))
      enterHeader(*B, Previous && G.Flow.loopOf(*B)->contains(Previous));
    for (const Instruction *I : B->Instructions) {
      if (I->Op != Opcode::Phi && Slice.contains(I))
        Values[I] = compute(*I, Input);
      if (I != &Target)
        continue;
      Seen.push_back(valueOf(Target));
      Arrival &Here = Arrivals.emplace_back();
      for (const Loop *L = G.Flow.loopOf(*B); L; L = L->getParentLoop())
        Here.insert(Here.begin(), Iterations[L]);
    }

    Previous = B;
    if (B->Successors.size() < 2) {
      B = B->Successors.empty() ? nullptr : B->Successors.front();
    } else if (!Slice.contains(B->terminator())) {
      B = G.Flow.join(*B);
    } else if (const auto Condition = valueOf(conditionOf(*B))) {
      B = B->Successors[*Condition ? 0 : 1];
    } else {
      return std::nullopt;
    }
  }
  return Arrivals;
}

std::optional<llvm::SmallVector<int64_t>>
valuesInLoop(const Graph &G, const Loop &L, const Instruction &I) {
  Replay Run(G, I, &L);
  if (!Run.run([](const Instruction &) { return std::nullopt; }))
    return std::nullopt;
  llvm::SmallVector<int64_t> Known;
  for (const std::optional<int64_t> &V : Run.targetValues()) {
    if (!V)
      return std::nullopt;
    Known.push_back(*V);
  }
  return Known;
}

} // namespace synclint
