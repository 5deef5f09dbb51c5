//===- WarpDivergence.cpp - cuda-warp-divergence --------------------------===//

#include "Checks/Engine/Checker.h"

namespace synclint {

/// In operations. A warp pays little for running two shorter arms in turn.
static constexpr unsigned MinWork = 4;
/// With fewer lanes on one side, that side is a leader's or an edge's.
static constexpr unsigned MinLanes = 4;

/// The work that only threads which take \p Arm do.
static unsigned workIn(const Graph &G, const Block &Arm, const Block &Branch,
                       SummaryCache &Summaries) {
  constexpr unsigned LoopWeight = 4, InstructionsPerOperation = 8;
  unsigned Work = 0;
  for (const Block *B : llvm::drop_begin(G.Code.Blocks, Arm.Id)) {
    if (B == G.Flow.join(Branch) || Work >= MinWork)
      break;
    if (!G.Flow.dominates(Arm, *B))
      continue;
    const unsigned Weight =
        G.Flow.loopOf(*B) == G.Flow.loopOf(Branch) ? 1 : LoopWeight;
    for (const Instruction *I : B->Instructions) {
      if (G.Deferred.contains(I))
        Work +=
            Weight * Summaries.of(*I->Callee).Size / InstructionsPerOperation;
      else if (I->Op == Opcode::Opaque && !I->Operands.empty() &&
               I->Name != "convert")
        // A function of the math library costs several operations.
        Work += Weight * (I->Name.size() > 3 ? 2 : 1);
      else if (!I->Constant &&
               (I->Op == Opcode::Load || I->Op == Opcode::Store ||
                (I->Op >= Opcode::Add && I->Op <= Opcode::Max)))
        Work += Weight;
    }
  }
  return Work;
}

/// How many lanes take the first arm, if every warp is split.
static std::optional<unsigned> lanesTaking(LaunchContext &Kernel,
                                           const Block &Branch) {
  const unsigned WarpSize = Kernel.G.WarpSize;
  // Lanes on one side share a condition, and the others have its opposite.
  Term First = nullptr;
  unsigned Alike = 0;
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane) {
    const auto Thread = Kernel.Proof.encodeLane(Branch, Lane);
    const Term Takes = Thread->takes(Branch, 0);
    First = First ? First : Takes;
    if (Takes->has(PerThread) ||
        (Takes != First && Takes != Thread->Terms.negate(First)))
      return std::nullopt;
    Alike += Takes == First;
  }
  const unsigned Taking = First->isFalse() ? WarpSize - Alike : Alike;
  return std::min(Taking, WarpSize - Taking) >= MinLanes ? std::optional(Taking)
                                                         : std::nullopt;
}

namespace {

class WarpDivergence final : public Checker {
  bool needsGraph(const FunctionSummary &) const override { return true; }
  void addQuestions(const Graph &G,
                    std::vector<Question> &Questions) const override {
    for (const Instruction *Branch : G.all(Opcode::Branch))
      Questions.emplace_back(Branch, scopeOfLanes(G.WarpSize));
  }
  void checkLaunch(LaunchContext &Kernel) const override;
};

} // namespace

void WarpDivergence::checkLaunch(LaunchContext &Kernel) const {
  const Graph &G = Kernel.G;
  const Scope Warp = scopeOfLanes(G.WarpSize);
  for (const Block *Branch : G.Code.Blocks) {
    const Instruction &Test = *Branch->terminator();
    if (Test.Op != Opcode::Branch || Test.Context->Running->InSystemHeader ||
        !Kernel.Proof.uniformity().diverges(*Branch, Warp) ||
        llvm::any_of(Branch->Successors, [&](const Block *Arm) {
          return Arm->Predecessors.size() != 1 ||
                 workIn(G, *Arm, *Branch, Kernel.Summaries) < MinWork;
        }))
      continue;
    const auto Taking = lanesTaking(Kernel, *Branch);
    Finding *New =
        Taking ? Kernel.Out.open(Check::WarpDivergence, siteOf(Test), Test.Span)
               : nullptr;
    if (!New)
      continue;
    New->Message =
        "this branch splits every warp, which then runs both arms in turn";
    Explanation Notes(Kernel.Out, *New);
    Notes.add(Test.Span, llvm::Twine(*Taking) + " lanes go one way and " +
                             llvm::Twine(G.WarpSize - *Taking) + " the other");
    Notes.addCauses(Kernel.Proof.uniformity(), Test, Warp);
    Notes.addCallers(siteOf(Test));
    Kernel.Out.noteInstance(*New);
    Notes.add(Test.Span,
              "regroup the work on warp boundaries: give each run of " +
                  llvm::Twine(G.WarpSize) +
                  " threads one kind of work, and branch on "
                  "threadIdx.x / " +
                  llvm::Twine(G.WarpSize));
  }
}

std::unique_ptr<Checker> createWarpDivergence() {
  return std::make_unique<WarpDivergence>();
}

} // namespace synclint
