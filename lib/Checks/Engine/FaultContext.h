//===- FaultContext.h - Words for what the simulator has seen ---*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_FAULTCONTEXT_H
#define SYNCLINT_CHECKS_ENGINE_FAULTCONTEXT_H

#include "Analysis/Simulator/FaultFinder.h"
#include "Checks/Engine/Checker.h"

namespace synclint {

class FaultContext {
public:
  FaultContext(const Graph &G, const FaultWitness &Seen, Reporter &Out,
               ASTModule &Mod, Solver &Smt)
      : G(G), Fault(Seen.Fault), Out(Out), Seen(Seen), Mod(Mod), Smt(Smt) {}

  /// Where an event of the fault shows: where it is written if both are in one
  /// function, and otherwise in the innermost function that leads to both.
  Site siteOf(const Event &E) const;
  /// Such as "'left[0][1]'".
  std::string element() const;
  /// Such as "thread (1,0,0)".
  std::string thread(const Event &E) const;
  /// Such as "warps 4 to 7", for those from \p First to \p Last.
  std::string threads(unsigned First, unsigned Last) const;

  /// Gives nothing if there is such a warning already.
  std::optional<Explanation> open(Check Kind, const Event &At,
                                  const llvm::Twine &Message);
  /// Such as "thread (0,0,0) reads it here, in iteration 1", and then \p Tail.
  void addEvent(Explanation &Notes, const Event &E,
                const llvm::Twine &Tail = "") const;
  /// Adds the calls that lead to the warning, and the launch.
  void addLaunch(Explanation &Notes);

  /// The whole of a warning on a race. \p Barrier is what would repair it.
  void reportRace(Check Kind, llvm::StringRef Barrier);

  const Graph &G;
  const MemoryFault &Fault;
  Reporter &Out;

private:
  std::string listValues() const;
  bool repair(Check Kind, llvm::StringRef Barrier);

  const FaultWitness &Seen;
  ASTModule &Mod;
  Solver &Smt;
  Finding *Opened = nullptr;
  Site OpenedAt;
};

/// The store that is meant to fill the cell of an UnwrittenRead, or null.
const Instruction *findFillingStore(const Graph &G, const MemoryFault &Fault);

/// A check that words some of the faults that the simulator sees.
class MemoryFaultChecker : public Checker {
  bool needsGraph(const FunctionSummary &) const final { return false; }
  bool wantsMemoryFaults() const final { return true; }
};

} // namespace synclint

#endif
