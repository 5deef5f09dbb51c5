//===- SimplifyCFG.cpp - Tidies control flow before analysis --------------===//

#include "Analysis/Graph/Passes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace synclint {

static bool waits(const Block *B) {
  return llvm::any_of(B->Instructions, [](const Instruction *I) {
    return I->Op == Opcode::Sync;
  });
}

/// By block: whether every way from it ends in a trap. With \p LoopsEnd that
/// includes the ways through a loop, unless threads meet in it: such a loop may
/// be meant to run for ever, with an assertion for its only exit.
static std::vector<bool> findDoomed(Body &Code, bool LoopsEnd) {
  std::vector<bool> Doomed(Code.Blocks.size());
  // Successors come first.
  for (auto Part = llvm::scc_begin(&Code); !Part.isAtEnd(); ++Part) {
    if (Part.hasCycle() && (!LoopsEnd || llvm::any_of(*Part, waits)))
      continue;
    const llvm::SmallPtrSet<const Block *, 8> Inside(llvm::from_range, *Part);
    bool Traps = Part->front()->terminator()->Op == Opcode::Trap,
         Escapes = false;
    for (const Block *B : *Part)
      for (const Block *Next : B->Successors)
        if (!Inside.contains(Next))
          (Doomed[Next->Id] ? Traps : Escapes) = true;
    for (const Block *B : *Part)
      Doomed[B->Id] = Traps && !Escapes;
  }
  return Doomed;
}

void pruneTraps(Body &Code) {
  std::vector<bool> Doomed = findDoomed(Code, /*LoopsEnd=*/true);
  // No kernel is meant to trap on every run.
  if (Doomed[Code.front().Id])
    Doomed = findDoomed(Code, /*LoopsEnd=*/false);
  const auto IsDoomed = [&](const Block *B) -> bool { return Doomed[B->Id]; };
  for (Block *B : Code.Blocks) {
    if (IsDoomed(B) || llvm::count_if(B->Successors, IsDoomed) != 1 ||
        B->Successors.size() != 2)
      continue;
    Instruction *End = B->terminator();
    const bool Holds = IsDoomed(B->Successors[1]);
    Instruction *Fact =
        Code.createNear(*End, Opcode::Assume, VoidType, End->operand(0));
    Fact->setHolds(Holds);
    B->insertBeforeTerminator(Fact);
    End->Op = Opcode::Jump;
    End->Operands.clear();
    B->unlink(Holds);
  }
  Code.removeUnreachableBlocks();
}

/// Sends the edges from \p Sources to \p Target through a new block.
static Block *funnel(Body &Code, llvm::ArrayRef<Block *> Sources,
                     Block *Target) {
  Block *Through = Code.place(Code.createBlock());
  Through->append(
      Code.createNear(*Sources.back()->terminator(), Opcode::Jump, VoidType));
  for (Block *Source : Sources) {
    llvm::replace(Source->Successors, Target, Through);
    llvm::erase(Target->Predecessors, Source);
    Through->Predecessors.push_back(Source);
  }
  Through->link(Target);
  return Through;
}

/// The cycles through \p Start among the blocks that \p Above dominates.
static llvm::SetVector<Block *> cycleThrough(Block *Start, const Block &Above,
                                             const ControlFlow &Flow) {
  const auto Walk = [&](auto Edges) {
    llvm::SetVector<Block *> Reached;
    Reached.insert(Start);
    for (size_t I = 0; I < Reached.size(); ++I)
      for (Block *Next : Reached[I]->*Edges)
        if (Next != &Above && Flow.dominates(Above, *Next))
          Reached.insert(Next);
    return Reached;
  };
  llvm::SetVector<Block *> Cycle = Walk(&Block::Successors);
  const llvm::SetVector<Block *> Before = Walk(&Block::Predecessors);
  Cycle.remove_if([&](Block *B) { return !Before.contains(B); });
  return Cycle;
}

/// Gives a cycle with several entries one header, which reads from a new
/// variable where to go.
static void unifyEntries(Graph &G, const llvm::SetVector<Block *> &Cycle) {
  Body &Code = G.Code;
  const auto Entries = llvm::filter_to_vector(Cycle, [&](const Block *B) {
    return llvm::any_of(B->Predecessors,
                        [&](Block *P) { return !Cycle.contains(P); });
  });
  const Instruction &Near = *Entries.front()->Instructions.front();
  const Object *Choice = G.createObject({Object::Local, IntType.Size});
  const auto Add = [&](Block *To, Opcode Op, Type Ty,
                       llvm::ArrayRef<Instruction *> Operands) {
    Instruction *I = Code.createNear(Near, Op, Ty, Operands);
    I->Memory = Op == Opcode::Address ? Choice : nullptr;
    To->append(I);
    return I;
  };

  Block *Header = Code.place(Code.createBlock());
  for (const auto &[Index, Entry] : llvm::enumerate(Entries)) {
    Block *Set = funnel(Code, llvm::to_vector(Entry->Predecessors), Entry);
    // One block an edge, so that edges from inside and outside stay apart.
    for (Block *Source : llvm::to_vector(Set->Predecessors)) {
      Block *Edge = funnel(Code, Source, Set);
      Edge->unlink(0);
      Edge->Instructions.clear();
      Add(Edge, Opcode::Store, IntType,
          {Add(Edge, Opcode::Address, PointerType, {}),
           Add(Edge, Opcode::Const, IntType, {})->setValue(Index)});
      Add(Edge, Opcode::Jump, VoidType, {});
      Edge->link(Header);
    }
  }
  Block *Test = Header;
  Instruction *Chosen = Add(Header, Opcode::Load, IntType,
                            Add(Header, Opcode::Address, PointerType, {}));
  for (const auto &[Index, Entry] : llvm::enumerate(llvm::drop_end(Entries))) {
    Add(Test, Opcode::Branch, VoidType,
        Add(Test, Opcode::Eq, BoolType,
            {Chosen, Add(Test, Opcode::Const, IntType, {})->setValue(Index)}));
    Test->link(Entry);
    Block *Next = Code.place(Code.createBlock());
    Test->link(Next);
    Test = Next;
  }
  Add(Test, Opcode::Jump, VoidType, {});
  Test->link(Entries.back());
  Code.removeUnreachableBlocks();
}

static bool mendIrreducibleCycle(Graph &G) {
  for (Block *From : G.Code.Blocks)
    for (Block *To : From->Successors)
      if (ControlFlow::isBackEdge(*From, *To) &&
          !G.Flow.dominates(*To, *From)) {
        unifyEntries(
            G, cycleThrough(To, *G.Flow.commonDominator(From, To), G.Flow));
        return true;
      }
  return false;
}

void simplifyLoops(Graph &G) {
  do
    G.Flow.analyseDominance(G.Code);
  while (mendIrreducibleCycle(G));

  // Every cycle is now a loop, and every edge that leads back is a latch's.
  const size_t Count = G.Code.Blocks.size();
  for (size_t Index = 0; Index < Count; ++Index) {
    Block *Header = G.Code.Blocks[Index];
    llvm::SmallVector<Block *> Entries, Latches;
    for (Block *Before : Header->Predecessors)
      (ControlFlow::isBackEdge(*Before, *Header) ? Latches : Entries)
          .push_back(Before);
    if (Latches.empty())
      continue;
    funnel(G.Code, Entries, Header);
    funnel(G.Code, Latches, Header);
  }
  if (G.Code.Blocks.size() > Count)
    G.Flow.analyseDominance(G.Code);
}

} // namespace synclint
