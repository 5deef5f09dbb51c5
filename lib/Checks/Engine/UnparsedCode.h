//===- UnparsedCode.h - GPU code that the AST lacks -------------*- C++ -*-===//
//
// After an error Clang drops declarations and statements, some of them far from
// the error and without a word. So the text is compared with the AST.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_CHECKS_ENGINE_UNPARSEDCODE_H
#define SYNCLINT_CHECKS_ENGINE_UNPARSEDCODE_H

#include "Core/ParseLog.h"
#include "Lowering/ASTModule.h"

namespace synclint {

struct UnparsedCode {
  /// A sync point, a launch or a kernel's head.
  clang::SourceLocation Loc;
  /// The error in the same function or between the same two, if there is one.
  clang::SourceLocation Error;
};

/// In the order of the text. Includes the sync points of every function that
/// has an error, whether or not a kernel calls it.
std::vector<UnparsedCode> findUnparsedCode(ASTModule &Mod, const ParseLog &Log);

} // namespace synclint

#endif
