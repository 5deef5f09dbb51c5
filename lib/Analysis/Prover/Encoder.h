//===- Encoder.h - What one thread computes, as terms -----------*- C++ -*-===//
//
// A thread is in one iteration of each loop at a time, so each instruction has
// one term. For a loop around the place that a question is about, that is the
// iteration that both threads share. For any other it is the thread's own, and
// after the loop its last.
//
// What has no closed form is an uninterpreted function: of the iterations alone
// if it is uniform, of its operands too if they determine it, and otherwise the
// thread's own.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_ANALYSIS_PROVER_ENCODER_H
#define SYNCLINT_ANALYSIS_PROVER_ENCODER_H

#include "Analysis/Prover/LaunchTerms.h"

namespace synclint {

class Encoder {
public:
  struct Setting {
    TermPool &Terms;
    const Graph &G;
    /// Both null on the host.
    LaunchTerms *Launch = nullptr;
    const Uniformity *Uniform = nullptr;
    /// This loop and those around it are in the same iteration in all threads.
    const Loop *Shared = nullptr;
    /// So is any other whose length is uniform. That holds for last iterations,
    /// but not when threads are at different places.
    bool SharesUniformLoops = true;
  };

  Encoder(const Setting &Where, ThreadTerms Thread)
      : Where(Where), Terms(Where.Terms), Thread(Thread) {}

  Term term(const Instruction &I) { return value(I).Exact; }
  Term truth(const Instruction &I) {
    return Terms.negate(Terms.isZero(term(I)));
  }
  /// The branch that ends \p From goes to its successor number \p Index.
  Term takes(const Block &From, unsigned Index);
  Term reaches(const Block &B);
  Term iteration(const Loop &L);
  /// The same thread, \p Distance iterations of \p L later.
  Encoder &shifted(const Loop &L, Term Distance);
  /// The lane of the group that a shuffle reads. Null if it is not known.
  Term sourceLane(const Instruction &Shuffle);

  const Setting Where;
  TermPool &Terms;
  const ThreadTerms Thread;

private:
  struct Value {
    Term Exact;
    /// Holds if the instruction runs, so it can be tighter than the term's.
    Interval Range;
  };

  // Encoder.cpp
  Value value(const Instruction &I);
  Value compute(const Instruction &I);
  Value unknown(const Instruction &I, Interval Range);
  Value loopVariable(const Instruction &Phi);
  Term stepOf(const Instruction &I, const Instruction &Phi, unsigned Depth);
  Term tableOf(const Instruction &Phi, Wide First);
  std::optional<int64_t> constantGiven(const Instruction &I,
                                       const Instruction &Phi, int64_t Current,
                                       unsigned Depth);
  bool isPure(const Instruction &I) const;
  bool isInvariant(const Instruction &I, const Loop &L,
                   unsigned Depth = 0) const;
  bool collectInputs(const Instruction &I, const Instruction &Phi,
                     llvm::SmallVectorImpl<Term> &Inputs, unsigned Depth);
  bool controlsLoop(const Instruction &Phi, const Loop &L) const;
  llvm::SmallVector<Term> iterationsAround(const Loop *L);

  // EncodeArithmetic.cpp
  Value arithmetic(const Instruction &I);
  Value wrap(Value V, Type Ty);
  Value compare(const Instruction &I, const Value &Left, const Value &Right);
  Value divide(const Instruction &I, const Value &Left, const Value &Right);
  Value shift(const Instruction &I, const Value &Left, const Value &Right);
  Value bitwise(const Instruction &I, Value Left, Value Right);
  Term bitwiseAnd(const Value &Left, const Value &Right, Type Ty);
  Term ownBallotBit(const Instruction &And);

  const Loop *ShiftedLoop = nullptr;
  Term ShiftedTo = nullptr;
  unsigned Depth = 0;
  llvm::DenseMap<const Instruction *, Value> Values;
  llvm::DenseMap<const Block *, Term> Reached;
  llvm::DenseMap<std::pair<const Loop *, Term>, std::unique_ptr<Encoder>>
      Shifts;
};

/// Keeps the unknowns of different types apart.
int64_t typeCode(Type Ty);

/// A template parameter is one unknown wherever its name stands.
SymbolKey keyOfSymbolic(const Instruction &I);

/// The number that a constant of the IR stands for.
Wide widen(Type Ty, int64_t Bits);

} // namespace synclint

#endif
