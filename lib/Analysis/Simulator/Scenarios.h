//===- Scenarios.h - Chooses values for a launch ----------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_SIMULATOR_SCENARIOS_H
#define SYNCLINT_ANALYSIS_SIMULATOR_SCENARIOS_H

#include "Analysis/Prover/Encoder.h"
#include "Analysis/Simulator/Program.h"
#include "Analysis/Simulator/Run.h"

namespace synclint {

/// Values for what a launch leaves free. Most get Size.
struct Choice {
  Extents3 Shape;
  int64_t Size;
  bool Flags = true, IsLastBlock = false;
  unsigned Seed = 0;
  llvm::SmallDenseMap<const Atom *, int64_t, 4> Overrides{};
};

class ScenarioMaker {
public:
  ScenarioMaker(const Graph &G, const Launch &L);

  bool hasShape() const { return L.Shape[0] && L.Shape[1] && L.Shape[2]; }
  /// The launch's shape or, if it has none, some that fit the kernel.
  static std::vector<Extents3> shapesOf(const Graph &G, const Launch &L);
  /// Whole tiles, a ragged last block, less than a tile, and three small
  /// counts.
  static std::array<Choice, 6> usualChoices(const Extents3 &Shape);
  /// Other values for the inputs of \p Condition, which may turn it round.
  std::vector<Choice> steer(const Choice &From, const Instruction &Condition);

  /// Changes \p Wanted until it satisfies the host code, or gives nothing.
  std::optional<Scenario> make(Choice &Wanted);

private:
  Wide evaluate(Term T, const Choice &C, bool IsTwin,
                llvm::DenseMap<const Atom *, Wide> &Memo) const;
  Wide evaluate(Term T, const Choice &C, bool IsTwin = false) const;
  Wide valueOf(const Atom &Symbol, const Choice &C, bool IsTwin) const;
  Value valueOf(Term T, Type Ty, const Choice &C) const;
  unsigned countViolations(const Choice &C) const;
  void dropUnrelatedFacts();
  bool satisfyFacts(Choice &C) const;
  Term termOf(const Instruction &Input);

  const Graph &G;
  const Launch &L;
  TermPool Terms;
  LaunchTerms Described;
  std::array<Term, 3> HostBlock = {}, HostGrid = {};
  llvm::SmallVector<Term> Facts;
  /// The unknowns that decide the block's shape, with the axis.
  llvm::DenseMap<const Atom *, unsigned> ShapeSymbols;
  /// Those of the facts that no argument rests on.
  llvm::DenseSet<const Atom *> HostSymbols;
};

} // namespace synclint

#endif
