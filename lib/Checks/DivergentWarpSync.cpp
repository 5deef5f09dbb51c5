//===- DivergentWarpSync.cpp - cuda-divergent-warp-sync -------------------===//

#include "Checks/Engine/Checker.h"

namespace synclint {

/// Returns whether a lane outside the mask may make the call.
static bool checkCallerIsNamed(LaunchContext &Kernel, const SyncPoint &Point) {
  if (!Kernel.Proof.canRead(Point))
    Kernel.Out.assume(siteOf(*Point.At).Span,
                      "the mask names just the lanes that make this call");
  if (!Kernel.Proof.mayCallOutsideMask(Point))
    return false;
  // The fault is in the function that chose the mask.
  const Instruction &Mask = *Point.Mask->strip();
  const Site Where = siteOf(*Point.At, Mask);
  Finding *New =
      Kernel.Out.open(Check::DivergentWarpSync, Where, siteOf(Mask).Span);
  if (!New)
    return true;
  New->Message =
      "lanes that are not in its mask reach " + describe(Point, Where);
  Explanation Notes(Kernel.Out, *New);
  Notes.addCallsTo(Point, Where);
  Notes.add(siteOf(Mask).Span, "the mask comes from here");
  Notes.addCallers(Where);
  if (const auto Case = Kernel.Proof.witnessOutsideMask(Point))
    Notes.addWitness(*Case, Kernel.L, Kernel.G.Entry,
                     "calls this but is not in the mask");
  Kernel.Out.noteInstance(*New);
  Notes.add(Where.Span,
            "let only the lanes in the mask make the call, or name them all");
  return true;
}

/// Returns whether the mask names a lane that the block's last wavefront lacks.
static bool checkNamedLanesExist(LaunchContext &Kernel,
                                 const SyncPoint &Point) {
  const auto &[X, Y, Z] = Kernel.L.Shape;
  if (!Point.At->is(Flag::ExactMask) || !X || !Y || !Z)
    return false;
  const unsigned WarpSize = Kernel.G.WarpSize, Threads = *X * *Y * *Z,
                 Lanes = Threads % WarpSize;
  const uint64_t Absent = llvm::maskTrailingOnes<uint64_t>(WarpSize) &
                          llvm::maskTrailingZeros<uint64_t>(Lanes);
  if (llvm::none_of(llvm::seq(Lanes), [&](unsigned Lane) {
        const auto Thread =
            Kernel.Proof.encodeLane(Point.block(), Lane, Threads / WarpSize);
        const auto Bits = Thread->term(*Point.Mask)->constant();
        return Bits && (static_cast<uint64_t>(*Bits) & Absent) != 0 &&
               !Thread->reaches(Point.block())->isFalse();
      }))
    return false;

  const Instruction &Mask = *Point.Mask->strip();
  const Site Where = siteOf(*Point.At, Mask);
  Finding *New =
      Kernel.Out.open(Check::DivergentWarpSync, Where, siteOf(Mask).Span);
  if (!New)
    return true;
  New->Message =
      "lanes that do not exist are in the mask of " + describe(Point, Where);
  Explanation Notes(Kernel.Out, *New);
  Notes.addCallsTo(Point, Where);
  Notes.add(siteOf(Mask).Span, "a block of " + llvm::Twine(Threads) +
                                   " threads ends in a wavefront with " +
                                   llvm::Twine(Lanes) + " of its " +
                                   llvm::Twine(WarpSize) + " lanes");
  Notes.addCallers(Where);
  Kernel.Out.noteInstance(*New);
  Notes.add(Where.Span, "HIP asserts that the mask is just the active lanes: "
                        "pass __activemask(), or launch whole wavefronts");
  return true;
}

static std::string adviceFor(const SyncPoint &Point, unsigned WarpSize) {
  const Instruction &Sync = *Point.At;
  // Such an instruction has no lane that could idle, and takes no mask.
  if (Sync.Name.contains(".aligned")) {
    const std::string Group = scopeName(Point.Group, WarpSize).str();
    return "a whole " + Group +
           " must run this instruction: make the condition the same across "
           "each " +
           Group;
  }
  std::string Advice =
      "let every lane make the call, the idle ones with a neutral value";
  if (!Sync.is(Flag::Unexcused) && Sync.is(Flag::Pairs))
    Advice += ", or take the mask from a __ballot_sync() of this condition";
  return Advice;
}

namespace {

class DivergentWarpSync final : public Checker {
  void checkLaunch(LaunchContext &Kernel) const override;
};

} // namespace

void DivergentWarpSync::checkLaunch(LaunchContext &Kernel) const {
  Kernel.forEachMiss(std::mem_fn(&SyncPoint::isWarpLevel), [&](Miss &Found) {
    const SyncPoint &Point = Found.first();
    const std::string Lanes =
        Point.Mask
            ? "lanes in its mask"
            : (Point.Group > scopeOfLanes(Kernel.G.WarpSize) ? "threads of a "
                                                             : "lanes of a ") +
                  scopeName(Point.Group, Kernel.G.WarpSize).str();
    const bool Loops = Kernel.leavesLoopOf(*Found.Branch, Point);
    Kernel.report(
        Check::DivergentWarpSync, Found,
        [&](const std::string &What) {
          return "only some " + Lanes + " reach " + What;
        },
        Loops ? "lanes leave the loop at different times here"
              : "lanes go different ways here",
        Kernel.Out.note(siteOf(Found.test()).Span,
                        adviceFor(Point, Kernel.G.WarpSize)));
  });

  // One mask that leaves out a caller is one cause, however often it is used.
  llvm::SmallPtrSet<const Instruction *, 4> Faulty;
  for (const SyncPoint &Point : Kernel.Points)
    if (Point.isWarpLevel() && Point.Mask &&
        !Faulty.contains(Point.Mask->strip()) &&
        (checkCallerIsNamed(Kernel, Point) ||
         checkNamedLanesExist(Kernel, Point)))
      Faulty.insert(Point.Mask->strip());
}

std::unique_ptr<Checker> createDivergentWarpSync() {
  return std::make_unique<DivergentWarpSync>();
}

} // namespace synclint
