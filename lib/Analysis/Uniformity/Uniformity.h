//===- Uniformity.h - Which values differ between threads -------*- C++ -*-===//
//
// A value's Variation is the set of bits of a thread's place in the grid on
// which it may depend:
//
//      11        10      9 8 7 6 5   4 3 2 1 0
//   cluster   block in     warp in     lane
//             cluster       block
//
// It is uniform across a scope if it has none of the bits below that scope. A
// set says more than a scope would: a value that depends on the lane alone is
// the same in every warp, so a shuffle of it is uniform across the block.
//
// PhiToSelect has made joins into selects, so only two rules go beyond data
// flow. A value that is used after its loop also varies as the loop's length
// does. And a load varies if a write races with it.
//
// The analysis may report too much, never too little. The prover can improve on
// it, and hands its results back.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_ANALYSIS_UNIFORMITY_UNIFORMITY_H
#define SYNCLINT_ANALYSIS_UNIFORMITY_UNIFORMITY_H

#include "Analysis/Memory/Conflicts.h"

namespace synclint {

using Variation = uint16_t;

/// The bits that differ between the threads of a scope.
inline Variation bitsWithin(Scope S) { return laneCount(S) - 1; }

/// What is known of a launch's block.
struct BlockFacts {
  std::array<std::optional<unsigned>, 3> Shape;
  /// If the width is not known, take it to be whole warps.
  bool WholeWarps = false;
};

/// One reason why a value varies.
struct Cause {
  enum Kind : uint8_t {
    Operand,
    /// From is a branch that leaves the loop in which Via is computed.
    LoopExit,
    /// From is a write.
    RacingWrite,
  };
  Kind How;
  const Instruction *From;
  const Instruction *Via = nullptr;
};

class Uniformity {
public:
  Uniformity(const Graph &G, ConflictAnalysis &Conflicts,
             const BlockFacts &Block);

  Variation of(const Instruction &I) const { return Values[I.Id]; }
  Variation seenFrom(const Instruction &I, const Block &User) const;
  /// How the number of iterations varies.
  Variation of(const Loop &L) const { return LoopLengths.lookup(&L); }
  bool isUniform(const Instruction &I, Scope S) const {
    return (of(I) & bitsWithin(S)) == 0;
  }
  bool diverges(const Block &Branch, Scope S) const {
    return !isUniform(*Branch.terminator(), S);
  }

  /// The reasons why \p I differs within \p S. Empty for a source.
  llvm::SmallVector<Cause> causes(const Instruction &I, Scope S) const;
  /// All that makes \p Roots differ within \p S, nearest first.
  std::vector<const Instruction *>
  slice(llvm::ArrayRef<const Instruction *> Roots, Scope S) const;
  /// The races of a load that still stand.
  llvm::SmallVector<const Conflict *> conflicts(const Instruction &Load) const;
  /// Whether threads of \p S that give a load one address get one value.
  bool dependsOnlyOnAddress(const Instruction &Load, Scope S) const {
    return (ofMemory(Load, /*WithConflicts=*/true) & bitsWithin(S)) == 0;
  }
  /// Whether nothing writes what \p Load reads between the barriers around it.
  bool isUndisturbed(const Instruction &Load) const {
    return G.Reads.contains(&Load) && !Load.is(Flag::Volatile) &&
           !Load.is(Flag::Atomic) && Conflicts.of(Load).empty();
  }

  /// These take effect at the next solve.
  void prove(const Instruction &I, Scope S) { Proved[&I] |= bitsWithin(S); }
  void dismiss(const Conflict &R) { Dismissed.insert(&R); }
  void solve();

private:
  Variation compute(const Instruction &I) const;
  Variation ofOperands(const Instruction &I) const;
  Variation ofRegister(Register R) const;
  Variation ofMemory(const Instruction &Load, bool WithConflicts) const;
  Variation ofConflict(const Instruction &Load, const Conflict &R) const;
  Variation ofShuffle(const Instruction &I) const;
  Variation ofVote(const Instruction &I) const;
  std::optional<Variation> ofLaneArithmetic(const Instruction &I) const;
  bool isLanePlusWholeWarps(const Instruction &I) const;
  bool isWholeWarps(const Instruction &I) const;
  unsigned widthAlignment() const;

  const Graph &G;
  ConflictAnalysis &Conflicts;
  const BlockFacts Facts;
  /// The bits in which the threads of this launch can differ at all.
  Variation Possible;
  std::vector<Variation> Values;
  llvm::DenseMap<const Loop *, Variation> LoopLengths;
  llvm::DenseMap<const Instruction *, Variation> Proved;
  llvm::DenseSet<const Conflict *> Dismissed;
};

} // namespace synclint

#endif
