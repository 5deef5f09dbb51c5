//===- Graph.cpp - One SSA graph for an entry function --------------------===//

#include "Analysis/Graph/Graph.h"
#include "Analysis/Graph/Inliner.h"
#include "Analysis/Graph/Passes.h"
#include "IR/Verifier.h"

namespace synclint {

/// Limits on PointsTo. Without guesses it takes about one step an instruction.
static constexpr uint64_t MaxPointerSteps = 10'000'000;
static constexpr uint64_t GuessedStepsPerInstruction = 4;
/// Inlining drops parameters, calls and copies, which a summary's size counts.
static constexpr unsigned MaxShrinkage = 4;

InliningPlan::InliningPlan(Function &Entry, Rule Always)
    : Root{nullptr, &Entry}, Always(std::move(Always)) {}

Frame &InliningPlan::frameFor(Frame &Caller, const Instruction &Call) {
  std::unique_ptr<Frame> &F = Frames[{&Caller, &Call}];
  if (!F)
    F = std::make_unique<Frame>(
        Frame{&Caller, Call.Callee, Call.Span, Caller.Depth + 1});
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

/// The calls that are not inlined and may move pointers. None if inlining them
/// all is sure to pass \p Limit.
static std::vector<const Frame *>
inlinableMovers(const Graph &G, SummaryCache &Summaries, unsigned Limit) {
  std::vector<const Frame *> Movers;
  uint64_t Size = G.Code.instructionCount();
  for (const auto &[Call, Callee] : G.Deferred)
    if (const FunctionSummary &Facts = Summaries.of(*Callee->Running);
        Facts.WritesPointers || Call->Ty.Class == Type::Pointer) {
      Movers.push_back(Callee);
      Size += Facts.Size / MaxShrinkage;
    }
  return Size <= Limit ? Movers : std::vector<const Frame *>();
}

std::unique_ptr<Graph> Graph::build(Module &Mod, InliningPlan &Plan,
                                    SummaryCache *Summaries, unsigned Limit,
                                    PassObserver Observe) {
  auto G =
      std::make_unique<Graph>(Mod.define(*Plan.root().Running), Mod.warpSize());
  const auto Finished = [&](llvm::StringRef Pass) {
    assertValid(G->Code, Pass);
    if (Observe)
      Observe(Pass, G->Code);
  };
  // On the host a trap is exit() or a throw, and what ran before it counts.
  const bool IsDevice = Summaries != nullptr;

  if (!inlineCalls(*G, Mod, Plan, Summaries, Limit))
    return nullptr;
  Finished("inline");
  if (IsDevice)
    pruneTraps(G->Code);
  Finished("prune-traps");
  simplifyLoops(*G);
  Finished("simplify-loops");
  // A call that is not inlined is taken to put every pointer that it can reach
  // into every object that it can reach. With views of views, as in CuTe, such
  // guesses grow with the square of the code, and the truth is far cheaper.
  auto Movers = IsDevice ? inlinableMovers(*G, *Summaries, Limit)
                         : std::vector<const Frame *>();
  llvm::erase_if(Movers, [&](const Frame *F) { return Plan.inlines(*F); });
  const uint64_t Size = G->Code.instructionCount();
  if (!promoteLocals(*G, Mod, Summaries,
                     Movers.empty() ? MaxPointerSteps
                                    : GuessedStepsPerInstruction * Size)) {
    if (Movers.empty())
      return nullptr;
    for (const Frame *Mover : Movers)
      Plan.expand(*Mover, /*Deep=*/true);
    G.reset();
    return build(Mod, Plan, Summaries, Limit, Observe);
  }
  Finished("promote-locals");
  propagateConstants(G->Code);
  if (IsDevice)
    pruneTraps(G->Code);
  Finished("propagate-constants");
  G->Flow.analyse(G->Code);
  replacePhisBySelects(*G);
  Finished("phi-to-select");
  G->Flow.analyseControlDependence(G->Code);
  findShuffleReductions(*G);
  Finished("shuffle-reductions");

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
