//===- Explanation.h - The notes of a finding -------------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_EXPLANATION_H
#define SYNCLINT_CHECKS_ENGINE_EXPLANATION_H

#include "Analysis/Prover/Witness.h"
#include "Checks/Engine/Reporter.h"

namespace synclint {

/// Appends notes to a finding, in the order in which they are asked for.
class Explanation {
public:
  Explanation(const Reporter &Out, Finding &Found) : Out(Out), Found(Found) {}

  void add(SourceSpan Span, const llvm::Twine &Message);
  /// From the warning at \p From down through the calls to the sync point.
  void addCallsTo(const SyncPoint &Point, const Site &From);
  /// From a branch or a mask back to where threads first differ.
  void addCauses(const Uniformity &Uniform, const Instruction &Root,
                 Scope Group);
  /// Up from \p From to the kernel.
  void addCallers(const Site &From);
  /// \p Outcome follows the first thread, as in "arrives and ... does not".
  void addWitness(const Witness &Case, const Launch &L, const Function &Kernel,
                  const llvm::Twine &Outcome);

private:
  const Reporter &Out;
  Finding &Found;
};

/// Such as "this __syncthreads()" or "the barrier in this call to 'f'".
std::string describe(const SyncPoint &Point, const Site &Where);

/// Such as "thread (1,0,0)".
std::string describe(const std::array<unsigned, 3> &Thread);

} // namespace synclint

#endif
