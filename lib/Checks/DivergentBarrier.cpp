//===- DivergentBarrier.cpp - cuda-divergent-barrier ----------------------===//

#include "Checks/Engine/LaunchContext.h"

namespace synclint {

void checkBarriers(LaunchContext &Kernel) {
  for (const Miss &Found : Kernel.findMisses([](const SyncPoint &Point) {
         return Point.Group >= Scope::Block;
       })) {
    if (reportIfAfterReturn(Kernel, Found))
      continue;
    const std::string Group = scopeName(Found.first().Group).str();
    const bool Loops = Kernel.leavesLoopOf(*Found.Branch, Found.first());
    Kernel.report(
        Check::DivergentBarrier, Found,
        [&](const std::string &What) {
          return Loops ? "threads of a " + Group + " reach " + What +
                             " a different number of times"
                       : "only some threads of a " + Group + " reach " + What;
        },
        Loops ? "threads leave the loop at different times here"
        : Found.test().is(Flag::Dispatch)
            ? "threads choose different targets here"
            : "threads go different ways here",
        Kernel.Out.note(siteOf(Found.test()).Range,
                        Loops ? "run the loop as often in every thread, and "
                                "guard the work inside it"
                              : "let every thread reach the barrier, and guard "
                                "only the work"));
  }
}

} // namespace synclint
