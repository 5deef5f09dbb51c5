//===- Ptx.h - Inline PTX ---------------------------------------*- C++ -*-===//

#ifndef SYNCLINT_MODEL_PTX_H
#define SYNCLINT_MODEL_PTX_H

#include "Model/Primitive.h"

namespace synclint {

/// One instruction of an asm statement. It points into the statement's text.
struct PtxInstruction {
  /// The predicate register that guards it, if any.
  llvm::StringRef Guard;
  bool GuardIsNegated = false;
  /// With its qualifiers, such as "ld.volatile.global.u32".
  llvm::StringRef Mnemonic;
  /// Each operand as the registers and numbers in it: one for "%0" and two for
  /// "[%1+4]" or "{a, b}".
  llvm::SmallVector<llvm::SmallVector<llvm::StringRef, 2>, 4> Operands;
};

/// Takes any text. Labels, directives and comments are left out.
std::vector<PtxInstruction> parsePtx(llvm::StringRef Text);

/// An instruction that has no row gets one with a varying destination.
const Primitive &findPtxInstruction(llvm::StringRef Mnemonic);

/// The operation of an integer instruction that means just what C++'s does.
std::optional<Opcode> findPtxArithmetic(llvm::StringRef Mnemonic);

struct PtxRegister {
  enum Kind : uint8_t { Index, Lane, Other };
  Kind Class;
  /// For an index or a size.
  Register Which;
  /// For any other register.
  Scope Uniform;
};

/// Looks up a special register by a name such as "tid.x" or "tid_x".
std::optional<PtxRegister> findPtxRegister(llvm::StringRef Name);

} // namespace synclint

#endif
