//===- Traps.h - Code that can only end in a trap ---------------*- C++ -*-===//
//
// A trap is how code says that it does not support an architecture. That code
// was not compiled, so this goes by tokens, and in doubt says no.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_TRAPS_H
#define SYNCLINT_FRONTEND_TRAPS_H

#include "Frontend/UserSource.h"

namespace synclint {

/// Whether a call of the function of this name can only end in a trap.
using TrappingCall = llvm::function_ref<bool(llvm::StringRef)>;

/// If \p Code runs straight into a trap, the tokens on the way, with macros
/// replaced by their definitions, and without bare arguments and parameters.
std::optional<std::vector<RawToken>> wayToTrap(llvm::ArrayRef<RawToken> Code,
                                               const UserSource &Source,
                                               TrappingCall Traps);

/// The tokens between the braces of \p Body, without directives and without
/// those in \p Unseen.
std::vector<RawToken>
seenPartOf(llvm::ArrayRef<RawToken> Body,
           llvm::ArrayRef<llvm::ArrayRef<RawToken>> Unseen);

/// Splits what stands between a function's braces into its outermost
/// statements. The parts of an `if` or a `do` may each count as one.
std::vector<llvm::ArrayRef<RawToken>>
statementsOf(llvm::ArrayRef<RawToken> Body);

} // namespace synclint

#endif
