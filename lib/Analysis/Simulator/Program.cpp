//===- Program.cpp - The part of a graph that the simulator runs ----------===//

#include "Analysis/Simulator/Program.h"

namespace synclint {

bool isUnknownCode(const Instruction &I) {
  return I.Op == Opcode::Call || I.is(Flag::NoModel) ||
         (I.Op == Opcode::Opaque && I.is(Flag::Dispatch));
}

static bool synchronizes(const Instruction &I) {
  return I.isAsync() || (I.Op == Opcode::Sync && !I.is(Flag::Relaxed));
}

static bool isShared(const Region &R) {
  return R.Memory->Space == Object::Shared;
}

Program::Program(const Graph &G, const AccessPairs &Pairs, bool WithValues)
    : G(G), WithValues(WithValues) {
  slice(Pairs);
  describeLoops();
  for (const Block *B : G.Code.Blocks) {
    Starts.push_back(Steps.size());
    for (const Instruction *I : B->Instructions)
      if (Needed.contains(I) || I->isTerminator())
        addStep(*I);
  }
  linkBlocks();

  llvm::SmallVector<const Instruction *> Exchanged, Awaited;
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      if (I->Op >= Opcode::Shuffle && I->Op <= Opcode::MatchAny)
        Exchanged.push_back(I);
      if (const Loop *L = G.Flow.loopOf(*B); I->Op == Opcode::Branch && L &&
                                             L->isLoopExiting(B) &&
                                             !Loops[LoopNumbers[L]].HasSync)
        Awaited.push_back(I);
    }
  markLoads(Exchanged, &Step::FeedsExchange, /*OnlyVolatile=*/false);
  markLoads(Awaited, &Step::Spins, /*OnlyVolatile=*/true);
  for (const Instruction *Access : llvm::make_first_range(Pairs))
    if (const auto Found = StepOf.find(Access); Found != StepOf.end())
      Steps[Found->second].IsWatched = true;
}

/// Folding took a dependent type for much larger than the simulator does.
bool Program::isConstant(const Instruction &I) const {
  return I.Constant && !(G.Entry.IsDependent && I.Ty.Class == Type::Pointer &&
                         (I.Op == Opcode::Offset || I.Op == Opcode::Copy));
}

void Program::need(const Instruction &I) {
  if (!isConstant(I) && Needed.insert(&I).second)
    Pending.push_back(&I);
}

void Program::slice(const AccessPairs &Pairs) {
  llvm::DenseMap<const Object *, llvm::SmallVector<const Instruction *>>
      StoresTo;
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      const bool Accesses = I->Op == Opcode::Load || I->Op == Opcode::Store;
      const Regions Places = Accesses ? regionsOf(G, *I) : Regions();
      const bool IsKept = Pairs.contains(I) || llvm::any_of(Places, isShared);
      if (I->Op == Opcode::Store && WithValues)
        KeepsValue.insert(I);
      else if (I->Op == Opcode::Store && (IsKept || I->is(Flag::Atomic)))
        for (const Region &R : Places)
          StoresTo[R.Memory].push_back(I);
      if (IsKept || KeepsValue.contains(I) || I->Op == Opcode::Sync ||
          I->isAsync() || I->Op == Opcode::Assume || isUnknownCode(*I))
        need(*I);
      if (synchronizes(*I))
        for (const Block *Branch : G.Flow.controllingBranches(*B))
          GuardsSync.insert(Branch->terminator());
    }

  while (!Pending.empty()) {
    const Instruction &I = *Pending.pop_back_val();
    for (const Block *Branch : G.Flow.controlDependences(*I.Parent))
      need(*Branch->terminator());
    const size_t Count =
        I.Op == Opcode::Call || (isUnknownCode(I) && G.users(I).empty()) ? 0
        : I.Op == Opcode::Store && !KeepsValue.contains(&I)              ? 1
                                                            : I.Operands.size();
    for (const Instruction *Operand :
         llvm::ArrayRef(I.Operands).take_front(Count)) {
      need(*Operand);
      // An integer that goes through memory brings in what is stored there.
      if (Operand->Op != Opcode::Load || !Operand->Ty.isInteger())
        continue;
      for (const Region &R : regionsOf(G, *Operand))
        for (const Instruction *Store : std::exchange(StoresTo[R.Memory], {}))
          if (Store->Ty.isInteger()) {
            KeepsValue.insert(Store);
            Needed.insert(Store);
            Pending.push_back(Store);
          }
    }
  }
}

void Program::describeLoops() {
  for (const Loop *L : G.Flow.loops()) {
    LoopNumbers[L] = Loops.size();
    ProgramLoop &Described = Loops.emplace_back();
    Described.Counter = RegisterCount++;
    for (const Instruction *I : L->getHeader()->Instructions)
      if (I->Op == Opcode::Phi && Needed.contains(I))
        Described.Phis.push_back(
            {slotOf(*I), slotOf(*I->operand(0)), slotOf(*I->operand(1))});
  }
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions) {
      const bool IsResult = Needed.contains(I) && I->Ty.isInteger() &&
                            I->Op != Opcode::Store && I->Op != Opcode::Copy;
      if (!IsResult && !synchronizes(*I))
        continue;
      for (const Loop *L = G.Flow.loopOf(*B); L; L = L->getParentLoop()) {
        ProgramLoop &Described = Loops[LoopNumbers[L]];
        if (IsResult && slotOf(*I) >= 0)
          Described.Results.push_back(slotOf(*I));
        if (!synchronizes(*I))
          continue;
        Described.HasSync = true;
        const Loop *Innermost = G.Flow.loopOf(*B);
        Described.IsRegular &= !I->isAsync() &&
                               I->operand(SyncCount)->Constant == 0 &&
                               G.Flow.dominates(*B, *Innermost->getLoopLatch());
      }
    }
}

Slot Program::slotOf(const Instruction &Named) {
  const Instruction *I = &Named;
  while (!isConstant(*I) && (I->Op == Opcode::Copy || I->Op == Opcode::Assumed))
    I = I->operand(0);
  const bool IsShared = isConstant(*I) || I->Op == Opcode::Argument ||
                        I->Op == Opcode::Symbolic || I->Op == Opcode::Undef;
  if (!isConstant(*I) && !Needed.contains(I))
    return ~0;
  const auto [Entry, IsNew] = Slots.try_emplace(I);
  if (IsNew && IsShared) {
    Entry->second = ~Slot(Shared.size());
    Shared.push_back(I);
  } else if (IsNew) {
    Entry->second = RegisterCount++;
  }
  return Entry->second;
}

void Program::addStep(const Instruction &I) {
  if (llvm::is_contained({Opcode::Copy, Opcode::Assumed, Opcode::Phi,
                          Opcode::Argument, Opcode::Symbolic, Opcode::Undef},
                         I.Op))
    return;
  StepOf[&I] = Steps.size();
  Step &New = Steps.emplace_back(Step{&I, I.Op});
  if (I.Op == Opcode::Branch && !Needed.contains(&I))
    New.Op = Opcode::Jump;
  if (!I.isTerminator())
    New.Result = slotOf(I);
  for (const Instruction *Operand : I.Operands)
    New.Operands.push_back(slotOf(*Operand));
  if (I.Op == Opcode::Store && !KeepsValue.contains(&I))
    New.Operands[1] = ~0;
  if (I.Op == Opcode::Shuffle)
    for (const unsigned Role : {SyncGroup, SyncMask})
      New.Operands.push_back(I.operand(3)->Op == Opcode::Sync
                                 ? slotOf(*I.operand(3)->operand(Role))
                                 : ~0);
  if (I.Op == Opcode::Opaque) {
    New.Detail = Operations.size();
    Operations.emplace_back(I);
  }
  for (const Loop *L = G.Flow.loopOf(*I.Parent); L; L = L->getParentLoop())
    if (Loops[New.NamedLoop = LoopNumbers[L]].HasSync)
      break;
}

/// Goes straight through the blocks that have nothing to do.
Edge Program::edgeTo(const Block &From, const Block *To) const {
  Edge Found;
  for (const Loop *L = G.Flow.loopOf(From); L && To && !L->contains(To);
       L = L->getParentLoop())
    Found.Leaves = LoopNumbers.lookup(L);
  for (const Block *Before = &From; To;) {
    if (G.Flow.isHeader(*To)) {
      Found.Enters = LoopNumbers.lookup(G.Flow.loopOf(*To));
      Found.IsBack = G.Flow.loopOf(*To)->contains(Before);
    }
    if (Found.Enters >= 0 || Steps[Starts[To->Id]].Op != Opcode::Jump) {
      Found.Target = Starts[To->Id];
      break;
    }
    Before = To;
    To = To->Successors.size() == 1 ? To->Successors.front() : G.Flow.join(*To);
  }
  return Found;
}

void Program::linkBlocks() {
  for (Step &S : Steps) {
    if (S.Op != Opcode::Jump && S.Op != Opcode::Branch)
      continue;
    const Block &From = *S.I->Parent;
    S.Detail = Edges.size();
    if (S.Op == S.I->Op)
      for (const Block *To : From.Successors)
        Edges.push_back(edgeTo(From, To));
    if (S.I->Op == Opcode::Branch)
      Edges.push_back(edgeTo(From, G.Flow.join(From)));
  }
}

void Program::markLoads(llvm::SmallVector<const Instruction *> From,
                        bool Step::*Mark, bool OnlyVolatile) {
  llvm::DenseSet<const Instruction *> Seen;
  while (!From.empty())
    for (const Instruction *Operand : From.pop_back_val()->Operands) {
      if (!Seen.insert(Operand).second)
        continue;
      if (Operand->Op != Opcode::Load)
        From.push_back(Operand);
      else if (StepOf.contains(Operand) &&
               (!OnlyVolatile || Operand->is(Flag::Volatile)))
        Steps[StepOf[Operand]].*Mark = true;
    }
}

} // namespace synclint
