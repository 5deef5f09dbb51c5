//===- Primitives.h - Lowers what has a model -------------------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_PRIMITIVES_PRIMITIVES_H
#define SYNCLINT_LOWERING_PRIMITIVES_PRIMITIVES_H

#include "Lowering/Primitives/Emitter.h"

namespace synclint {

/// Gives nothing, and emits nothing, if the callee has no model.
std::optional<Operand> lowerModelledCall(Emitter &Code, const CallSite &Site);

Instruction *lowerAtomic(Emitter &Code, const clang::AtomicExpr &Atomic);

void lowerAsm(Emitter &Code, const clang::GCCAsmStmt &Asm);

/// The one integer that stands for a cooperative group.
Instruction *lowerGroup(Emitter &Code, const clang::Expr &Group);

/// A barrier that the user has stated, in place of a call to \p Name.
void emitBarrier(Emitter &Code, Scope Group, llvm::StringRef Name);

} // namespace synclint

#endif
