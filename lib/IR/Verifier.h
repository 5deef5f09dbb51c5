//===- Verifier.h - Checks the invariants of the IR -------------*- C++ -*-===//

#ifndef SYNCLINT_IR_VERIFIER_H
#define SYNCLINT_IR_VERIFIER_H

#include "IR/IR.h"
#include "llvm/Support/Error.h"

namespace synclint {

/// Says what is wrong with \p Code, if anything is.
llvm::Error verify(const Body &Code);

/// In a build with assertions, aborts unless \p Pass has left \p Code valid.
void assertValid(const Body &Code, llvm::StringRef Pass);

} // namespace synclint

#endif
