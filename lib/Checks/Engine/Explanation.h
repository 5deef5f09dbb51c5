//===- Explanation.h - The notes of a finding -------------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_EXPLANATION_H
#define SYNCLINT_CHECKS_ENGINE_EXPLANATION_H

#include "Analysis/Prover/Precondition.h"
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
  /// The `break` or the like that an arm of \p Branch ends in.
  void addJumps(const Block &Branch);
  /// Up from \p From to the kernel.
  void addCallers(const Site &From);
  /// \p Outcome follows the first thread, as in "arrives and ... does not".
  void addWitness(const Witness &Case, const Launch &L, const Function &Kernel,
                  const llvm::Twine &Outcome);

private:
  const Reporter &Out;
  Finding &Found;
};

/// Such as "__syncthreads()" or "bar.sync".
std::string spelled(const Instruction &Sync);

/// Such as "this __syncthreads()" or "the barrier in this call to 'f'".
std::string describe(const SyncPoint &Point, const Site &Where);

/// Such as "thread (1,0,0)".
std::string describe(const std::array<unsigned, 3> &Thread);

/// Says that \p Fact makes the kernel safe, with the lines to paste.
std::vector<Note> describe(const Precondition &Fact, const Launch &L,
                           const Function &Kernel, const Reporter &Out);

} // namespace synclint

#endif
