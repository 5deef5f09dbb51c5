//===- DivergentWarpSync.cpp - cuda-divergent-warp-sync -------------------===//

#include "Analysis/Prover/Masks.h"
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

/// A shuffle that was given its _sync suffix but no mask still compiles if it
/// had a width: each argument moves up by one. The mask is then data, and the
/// value is a distance, which all lanes have already.
static bool checkMaskIsNoData(LaunchContext &Kernel, const SyncPoint &Point) {
  const Uniformity &Uniform = Kernel.Proof.uniformity();
  const Instruction *Shuffle = shuffleAt(Kernel.G, *Point.At);
  if (!Shuffle || !Point.At->operand(SyncGroup)->Constant ||
      Shuffle->operand(2)->Constant != Kernel.G.WarpSize ||
      !Uniform.isUniform(*Shuffle->operand(0), Point.Group) ||
      Kernel.Proof.canRead(Point))
    return false;
  const int64_t Width = Shuffle->operand(1)->Constant.value_or(0);
  const auto Sources = Uniform.slice(Point.Mask, Point.Group);
  const auto Has = [&](std::initializer_list<Opcode> Kinds) {
    return llvm::any_of(Sources, [&](const Instruction *I) {
      return llvm::is_contained(Kinds, I->Op);
    });
  };
  if (Width < 2 || !llvm::isPowerOf2_64(Width) ||
      Uniform.isUniform(*Point.Mask, Scope::Lanes2) || !Has({Opcode::Load}) ||
      Has({Opcode::Ballot, Opcode::MatchAny, Opcode::ActiveMask}))
    return false;

  const Site Where = siteOf(*Point.At);
  Finding *New = Kernel.Out.open(Check::DivergentWarpSync, Where, Where.Span);
  if (!New)
    return true;
  New->Message = "each lane passes data of its own as the mask of " +
                 describe(Point, Where);
  Explanation Notes(Kernel.Out, *New);
  Notes.addCauses(Uniform, *Point.Mask, Point.Group);
  Notes.addCallers(Where);
  Kernel.Out.noteInstance(*New);
  Notes.add(Where.Span, "the value that is shuffled is the same in all lanes, "
                        "so the mask seems to be missing: it comes first");
  return true;
}

/// Returns whether a shuffle reads a lane that takes no part, to some effect.
static bool checkSourceIsNamed(LaunchContext &Kernel, const SyncPoint &Point) {
  const auto Case = Kernel.Proof.witnessOfUndefinedRead(Point);
  if (!Case)
    return false;
  const Instruction &Mask = *Point.Mask->strip();
  const Site Where = siteOf(*Point.At, Mask);
  Finding *New =
      Kernel.Out.open(Check::DivergentWarpSync, Where, siteOf(Mask).Span);
  if (!New)
    return true;
  New->Message =
      describe(Point, Where) + " reads a lane that takes no part in it";
  Explanation Notes(Kernel.Out, *New);
  Notes.addCallsTo(Point, Where);
  Notes.add(siteOf(Mask).Span, "the mask comes from here");
  Notes.addCallers(Where);
  Notes.addWitness(*Case, Kernel.L, Kernel.G.Entry,
                   "reads lane " + llvm::Twine(Case->SourceLane));
  Notes.add(siteOf(*Case->Store).Span,
            "the value is undefined, and goes into what is stored here");
  Kernel.Out.noteInstance(*New);
  Notes.add(Where.Span,
            "use the result only if its lane takes part, or let "
            "every lane take part, the idle ones with a neutral value");
  return true;
}

/// Whether lanes hand a value each to \p Sync, and get a combination back.
static bool combinesValues(const Instruction &Sync) {
  return llvm::any_of(Sync.Parent->Instructions,
                      [&](const Instruction *I) {
                        return I->Span.Index == Sync.Span.Index &&
                               llvm::is_contained({Opcode::Shuffle,
                                                   Opcode::Reduce,
                                                   Opcode::Ballot},
                                                  I->Op);
                      }) ||
         llvm::any_of(std::array{"reduce", "scan", "sum"},
                      [&](const char *Word) {
                        return Sync.Name.contains_insensitive(Word);
                      });
}

static std::string adviceFor(const Miss &Found, unsigned WarpSize) {
  const SyncPoint &Point = Found.Reader ? *Found.Reader : Found.first();
  // A smaller mask would not bring back the lane that is read.
  const bool TakesMask = !Point.At->is(Flag::Unexcused) &&
                         Point.At->is(Flag::Pairs) && !Found.Reader;
  const std::string OrMask =
      TakesMask ? ", or take the mask from a __ballot_sync() of this condition"
                : "";
  if (combinesValues(*Point.At))
    return "let every lane make the call, the idle ones with a neutral value" +
           OrMask;
  if (TakesMask)
    return "let every lane make the call, and guard only the work" + OrMask;
  const std::string Group = scopeName(Point.Group, WarpSize).str();
  return "a whole " + Group +
         " must run this instruction: make the condition the same across "
         "each " +
         Group;
}

namespace {

class DivergentWarpSync final : public Checker {
  void checkLaunch(LaunchContext &Kernel) const override;
};

} // namespace

void DivergentWarpSync::checkLaunch(LaunchContext &Kernel) const {
  const auto ReadsNoLane = [&](Miss &Found) {
    for (const SyncPoint *Point : Found.Points)
      if (!Found.IsRepeat && !Found.Reader &&
          Kernel.Proof.readsMissingLane(*Point, *Found.Branch))
        Found.Reader = Point;
    return !Found.Reader;
  };
  llvm::SmallPtrSet<const SyncPoint *, 4> Missed;
  const auto Report = [&](const Miss &Found) {
    Missed.insert_range(Found.Points);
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
          return Found.Reader == &Point
                     ? What + " can read a lane that does not reach it"
                     : "only some " + Lanes + " reach " + What;
        },
        Loops ? "lanes leave the loop at different times here"
              : "lanes go different ways here",
        Kernel.Out.note(siteOf(Found.test()).Span,
                        adviceFor(Found, Kernel.G.WarpSize)));
  };
  Kernel.forEachMiss(std::mem_fn(&SyncPoint::isWarpLevel), Report, ReadsNoLane);

  // One mask that leaves out a caller is one cause, however often it is used.
  llvm::SmallPtrSet<const Instruction *, 4> Faulty;
  for (const SyncPoint &Point : Kernel.Points)
    if (Point.isWarpLevel() && Point.Mask &&
        !Faulty.contains(Point.Mask->strip()) &&
        (checkMaskIsNoData(Kernel, Point) ||
         checkCallerIsNamed(Kernel, Point) ||
         checkNamedLanesExist(Kernel, Point) ||
         (!Missed.contains(&Point) && checkSourceIsNamed(Kernel, Point))))
      Faulty.insert(Point.Mask->strip());
}

std::unique_ptr<Checker> createDivergentWarpSync() {
  return std::make_unique<DivergentWarpSync>();
}

} // namespace synclint
