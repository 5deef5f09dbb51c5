//===- Ptx.h - Inline PTX ---------------------------------------*- C++ -*-===//

#ifndef SYNCLINT_MODEL_PTX_H
#define SYNCLINT_MODEL_PTX_H

#include "Model/Primitive.h"

namespace synclint {

struct PtxOperand {
  /// Its registers and numbers: one for "%0" and two for "[%1+4]" or "{a, b}".
  llvm::SmallVector<llvm::StringRef, 2> Words;
  /// It is in square brackets.
  bool IsAddress = false;
  /// It is a predicate with an exclamation mark.
  bool IsNegated = false;
};

/// One instruction or label of an asm statement. It points into the statement's
/// text.
struct PtxInstruction {
  /// A label has nothing else.
  llvm::StringRef Label;
  /// The predicate register that guards it, if any.
  llvm::StringRef Guard;
  bool GuardIsNegated = false;
  /// With its qualifiers, such as "ld.volatile.global.u32".
  llvm::StringRef Mnemonic;
  llvm::SmallVector<PtxOperand, 4> Operands;
};

/// AMD's assembler ends an instruction at a newline, and starts a comment with
/// a semicolon.
enum class AsmDialect : uint8_t { Ptx, Amd };

/// Takes any text. Directives and comments are left out.
std::vector<PtxInstruction> parsePtx(llvm::StringRef Text, AsmDialect Dialect);

/// An instruction that has no row gets one with a varying destination and
/// Flag::NoModel.
const Primitive &findPtxInstruction(llvm::StringRef Mnemonic);

/// The size in bytes of the type that ends a mnemonic, or else 4.
unsigned ptxTypeSize(llvm::StringRef Mnemonic);

/// The type that a qualifier such as "s32" or "pred" names.
std::optional<Type> ptxIntegerType(llvm::StringRef Qualifier);

bool hasQualifier(llvm::StringRef Mnemonic, llvm::StringRef Qualifier);

/// The words of the operand that has the letter \p Role, if there is one.
llvm::ArrayRef<llvm::StringRef> wordsOf(const PtxInstruction &Ptx,
                                        const Primitive &Row, char Role);

struct PtxRegister {
  enum Kind : uint8_t { Index, Lane, ClusterRank, ClusterSize, Other };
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
