//===- CountedBarrier.cpp - Barriers with a thread count ------------------===//
//
// Only some warps need come to such a barrier. It is wrong if all the sites of
// its id together cannot supply the count, or if a condition splits a warp.
//
//===----------------------------------------------------------------------===//

#include "Checks/CountedBarrier.h"
#include "llvm/Support/FormatVariadic.h"

namespace synclint {

namespace {

struct Tally {
  /// The threads of the warps that may arrive, once for each site.
  Wide Arrivals = 0;
  Wide Count = 0;
  /// The first site that waits.
  const SyncPoint *Waits = nullptr;
};

/// By loop and by a thread's rank. The sites share most of the way to them.
using Encoders =
    std::map<std::pair<const Loop *, unsigned>, std::unique_ptr<Encoder>>;

} // namespace

/// Returns false if an id or a count is not a constant.
static bool countArrivals(LaunchContext &Kernel, const SyncPoint &Point,
                          unsigned Threads, Encoders &Lanes,
                          std::map<Wide, Tally> &ById) {
  const unsigned WarpSize = Kernel.G.WarpSize;
  for (unsigned Warp = 0; Warp * WarpSize < Threads; ++Warp)
    for (unsigned Lane = 0; Lane < WarpSize && Warp * WarpSize + Lane < Threads;
         ++Lane) {
      std::unique_ptr<Encoder> &Thread =
          Lanes[{Kernel.G.Flow.loopOf(Point.block()), Warp * WarpSize + Lane}];
      if (!Thread)
        Thread = Kernel.Proof.encodeLane(Point.block(), Lane, Warp);
      if (Thread->reaches(Point.block())->isFalse())
        continue;
      const auto Id = Thread->term(*Point.At->operand(SyncId))->constant();
      const auto Count =
          Thread->term(*Point.At->operand(SyncCount))->constant();
      if (!Id || !Count)
        return false;
      Tally &Sum = ById[*Id];
      Sum.Arrivals += WarpSize;
      if (!Point.At->is(Flag::ArrivesOnly) &&
          (!Sum.Waits || *Count > Sum.Count)) {
        Sum.Waits = &Point;
        Sum.Count = *Count;
      }
      break;
    }
  return true;
}

static void reportShortfall(LaunchContext &Kernel, Wide Id, const Tally &Sum) {
  const SyncPoint &Point = *Sum.Waits;
  const auto Controlling = Kernel.G.Flow.controllingBranches(Point.block());
  const auto *Branch = llvm::find_if(Controlling, [&](const Block *B) {
    return Kernel.Proof.uniformity().diverges(*B, Scope::Block);
  });
  const Instruction &Cause =
      Branch == Controlling.end() ? *Point.At : *(*Branch)->terminator();
  const Site Where = siteOf(*Point.At, Cause);
  Finding *New =
      Kernel.Out.open(Check::DivergentBarrier, Where, siteOf(Cause).Span);
  if (!New)
    return;
  New->Message =
      llvm::formatv("{0} waits for {1} threads, but at most {2} arrive",
                    describe(Point, Where), static_cast<int64_t>(Sum.Count),
                    static_cast<int64_t>(Sum.Arrivals));
  Explanation Notes(Kernel.Out, *New);
  Notes.addCallsTo(Point, Where);
  if (&Cause != Point.At) {
    Notes.add(siteOf(Cause).Span, "threads go different ways here");
    Notes.addCauses(Kernel.Proof.uniformity(), Cause, Scope::Block);
  }
  Notes.addCallers(Where);
  Kernel.Out.noteInstance(*New);
  Notes.add(
      siteOf(*Point.At).Span,
      "the count must be the threads of all the warps that arrive at barrier " +
          llvm::Twine(static_cast<int64_t>(Id)));
}

static void reportSplitWarps(LaunchContext &Kernel, bool CountsAreKnown) {
  const auto IsJudged = [&](const SyncPoint &Point) {
    return Point.needsWholeWarps() && (CountsAreKnown || !Point.IsCounted);
  };
  Kernel.forEachMiss(IsJudged, [&](const Miss &Found) {
    Kernel.report(
        Check::DivergentBarrier, Found,
        [](const std::string &What) {
          return "only some lanes of a warp reach " + What;
        },
        "lanes go different ways here",
        Kernel.Out.note(siteOf(Found.test()).Span,
                        llvm::Twine(Found.first().IsCounted
                                        ? "a barrier with a thread count"
                                        : "an aligned barrier") +
                            " needs whole warps: make the condition the same "
                            "across each warp"));
  });
}

void checkCountedBarriers(LaunchContext &Kernel) {
  const auto &[X, Y, Z] = Kernel.L.Shape;
  std::map<Wide, Tally> ById;
  Encoders Lanes;
  bool Known = X && Y && Z;
  for (const SyncPoint &Point : Kernel.Points)
    if (Point.IsCounted && Known)
      Known = countArrivals(Kernel, Point, *X * *Y * *Z, Lanes, ById);
  reportSplitWarps(Kernel, Known);
  if (!Known) {
    for (const SyncPoint &Point : Kernel.Points)
      if (Point.IsCounted)
        Kernel.Out.assume(siteOf(*Point.At).Span,
                          "the thread count of this barrier is right");
    return;
  }

  for (const auto &[Id, Sum] : ById)
    if (Sum.Waits && Sum.Arrivals < Sum.Count)
      reportShortfall(Kernel, Id, Sum);
}

} // namespace synclint
