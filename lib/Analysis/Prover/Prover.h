//===- Prover.h - Decides the suspects of one launch ------------*- C++ -*-===//

#ifndef SYNCLINT_ANALYSIS_PROVER_PROVER_H
#define SYNCLINT_ANALYSIS_PROVER_PROVER_H

#include "Analysis/Prover/Precondition.h"

namespace synclint {

/// Starts from the data flow, and hands back to it whatever it proves, so that
/// each value is proved once. It tries the normal form first and Z3 last.
class Prover {
public:
  Prover(const Graph &G, ConflictAnalysis &Conflicts, const Launch &L,
         Solver &Smt);

  const Uniformity &uniformity() const { return Uniform; }

  /// Whether threads of \p Group may go different ways at \p Branch.
  bool mayDiverge(const Block &Branch, Scope Group) {
    return divergesInNormalForm(Branch, Group) &&
           !proveBySolver(*Branch.terminator(), Group);
  }

  /// As mayMiss, without Z3.
  bool seemsToMiss(const SyncPoint &Point, const Block &Branch);
  bool isFresh() const { return Smt.isFresh(); }

  /// Whether threads that part at \p Branch can leave one waiting at \p Point.
  bool mayMiss(const SyncPoint &Point, const Block &Branch);
  std::optional<Witness> witnessOfMiss(const SyncPoint &Point,
                                       const Block &Branch);
  /// Whether \p Point is a shuffle that is shown to read such a thread.
  bool readsMissingLane(const SyncPoint &Point, const Block &Branch);
  /// A fact under which nobody misses \p Point, and \p Branch makes nobody miss
  /// any of \p All. It implies \p Before, if that is given.
  std::optional<Precondition> findPrecondition(const SyncPoint &Point,
                                               const Block &Branch,
                                               llvm::ArrayRef<SyncPoint> All,
                                               const Precondition *Before);
  /// The pointers that were taken to start a part of dynamic shared memory.
  llvm::ArrayRef<const Instruction *> carvedParts() const {
    return Carved.getArrayRef();
  }

  /// Whether the mask is built in a way that can be followed.
  bool canRead(const SyncPoint &Point);
  bool mayCallOutsideMask(const SyncPoint &Point);
  std::optional<Witness> witnessOutsideMask(const SyncPoint &Point);
  /// A case in which a shuffle reads a lane outside its mask, and the value is
  /// stored.
  std::optional<Witness> witnessOfUndefinedRead(const SyncPoint &Point);

  /// What one lane computes, in one warp of the block or else in any warp.
  std::unique_ptr<Encoder>
  encodeLane(const Block &Where, unsigned Lane,
             std::optional<unsigned> Warp = std::nullopt);

private:
  /// The terms for questions about one scope.
  struct Model {
    Model(const Graph &G, const Launch &L, Scope Group)
        : Shape(Terms, G, L, Group) {}

    TermPool Terms;
    LaunchTerms Shape;
    llvm::DenseMap<const Loop *, std::unique_ptr<ThreadPair>> Pairs;
    /// What has been tried since the data flow last changed.
    llvm::DenseSet<const Instruction *> Compared, Asked;
  };

  Model &modelFor(Scope Group);
  ThreadPair &pairAt(const Block &B, Scope Group);
  bool refutes(ThreadPair &Threads, const Block &Where, Term Goal);
  bool divergesInNormalForm(const Block &Branch, Scope Group);
  bool proveByNormalForm(const Instruction &Root, Scope Group);
  bool proveBySolver(const Instruction &I, Scope Group);
  bool proveCauses(const Instruction &Root, Scope Group);
  bool refutesWithoutRaces(const Block &Branch, Scope Group, Term Goal);
  bool cannotCollide(const Instruction &Load, const Conflict &R);
  Term outsideMask(const SyncPoint &Point);
  void learn();

  const Graph &G;
  const Launch &L;
  Solver &Smt;
  Uniformity Uniform;
  std::map<Scope, Model> Models;
  llvm::DenseSet<const Conflict *> TriedConflicts;
  llvm::SmallSetVector<const Instruction *, 2> Carved;
};

} // namespace synclint

#endif
