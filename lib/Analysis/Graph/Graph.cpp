//===- Graph.cpp - One SSA graph for an entry function --------------------===//

#include "Analysis/Graph/Graph.h"
#include "Analysis/Graph/Inliner.h"
#include "Analysis/Graph/Passes.h"
#include <numeric>

namespace synclint {

bool Region::overlaps(int64_t From, int64_t To) const {
  if (Stride == 0)
    return Offset < To && From < Offset + Size;
  From = std::max(From, Begin);
  To = std::min(To, End);
  const int64_t Earliest = From - Size + 1;
  return From < To && Earliest + llvm::mod(Offset - Earliest, Stride) < To;
}

bool Region::overlaps(const Region &Other) const {
  if (Memory != Other.Memory)
    return false;
  if (Other.Stride == 0)
    return overlaps(Other.Offset, Other.Offset + Other.Size);
  if (Stride == 0)
    return Other.overlaps(*this);
  const int64_t Period = std::gcd(Stride, Other.Stride);
  const int64_t Gap = llvm::mod(Other.Offset - Offset, Period);
  return Begin < Other.End && Other.Begin < End &&
         (Gap < Size || Period - Gap < Other.Size);
}

InliningPlan::InliningPlan(Function &Entry, Rule Always)
    : Root{nullptr, &Entry}, Always(std::move(Always)) {}

Frame &InliningPlan::frameFor(Frame &Caller, const Instruction &Call) {
  std::unique_ptr<Frame> &F = Frames[{&Caller, &Call}];
  if (!F)
    F = std::make_unique<Frame>(
        Frame{&Caller, Call.Callee, Call.Range, Caller.Depth + 1});
  return *F;
}

bool InliningPlan::inlines(const Frame &F) const {
  if (Expanded.contains(&F) || Always(*F.Running))
    return true;
  for (const Frame *Outer = F.Caller; Outer && !Expanded.empty();
       Outer = Outer->Caller)
    if (Expanded.lookup(Outer))
      return true;
  return false;
}

std::unique_ptr<Graph> Graph::build(Module &Mod, InliningPlan &Plan,
                                    SummaryCache *Summaries, unsigned Limit) {
  auto G =
      std::make_unique<Graph>(Mod.define(*Plan.root().Running), Mod.warpSize());
  if (!inlineCalls(*G, Mod, Plan, Summaries, Limit))
    return nullptr;
  // On the host a trap is exit() or a throw, and what ran before it counts.
  if (Summaries)
    pruneTraps(G->Code);
  simplifyLoops(*G);
  promoteLocals(*G, Mod, Summaries);
  propagateConstants(G->Code);
  if (Summaries)
    pruneTraps(G->Code);
  G->Flow.analyse(G->Code);
  replacePhisBySelects(*G);
  G->Flow.analyseControlDependence(G->Code);
  findShuffleReductions(*G);

  G->Positions.resize(G->Code.instructionCount());
  unsigned Position = 0;
  for (const Block *B : G->Code.Blocks)
    for (const Instruction *I : B->Instructions)
      G->Positions[I->Id] = ++Position;
  G->Writes.remove_if(
      [&](const auto &W) { return G->position(*W.first) == 0; });
  for (const auto &[Write, Places] : G->Writes)
    for (const Region &R : Places)
      G->Written.insert(R.Memory);
  return G;
}

bool Graph::restsOnGuess(const Instruction &I) const {
  const auto IsGuess = [](const Region &R) { return R.Guessed; };
  return I.is(Flag::Guessed) ||
         (I.Op == Opcode::Load && llvm::any_of(Reads.lookup(&I), IsGuess)) ||
         (I.Op == Opcode::Store && llvm::any_of(Writes.lookup(&I), IsGuess));
}

bool Graph::readsConstant(const Instruction &Load) const {
  return !Load.is(Flag::Volatile) &&
         llvm::none_of(Reads.lookup(&Load), [&](const Region &R) {
           return Written.contains(R.Memory);
         });
}

const Object *Graph::createObject(Object Like) {
  // Above the addresses of the module's own objects.
  constexpr int64_t FirstObject = 1 << 20;
  Like.Base = (FirstObject + ObjectCount++) * Object::Spacing;
  return Code.createObject(Like);
}

llvm::SmallVector<const Instruction *> Graph::all(Opcode Op) const {
  llvm::SmallVector<const Instruction *> Found;
  for (const Block *B : Code.Blocks)
    for (const Instruction *I : B->Instructions)
      if (I->Op == Op)
        Found.push_back(I);
  return Found;
}

llvm::ArrayRef<const Instruction *> Graph::users(const Instruction &I) const {
  if (Users.empty()) {
    Users.resize(Code.instructionCount());
    for (const Block *B : Code.Blocks)
      for (const Instruction *User : B->Instructions)
        for (const Instruction *Operand : User->Operands)
          Users[Operand->Id].push_back(User);
  }
  return Users[I.Id];
}

} // namespace synclint
