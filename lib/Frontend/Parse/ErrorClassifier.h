//===- ErrorClassifier.h - What the errors of a parse suggest trying -*- C++
//-*-===//

#ifndef SYNCLINT_FRONTEND_PARSE_ERRORCLASSIFIER_H
#define SYNCLINT_FRONTEND_PARSE_ERRORCLASSIFIER_H

#include "Core/ParseLog.h"
#include <memory>
#include <set>

namespace clang {
class CompilerInstance;
class DiagnosticConsumer;
} // namespace clang

namespace synclint {

struct ErrorKinds {
  /// An error is in a library, or is a clash with something that one declares.
  bool InvolvesLibrary = false;
  bool InAssertion = false;
  bool NeedsRelocatableCode = false;
  /// The names that were looked up in vain.
  std::set<std::string> Undeclared;
  /// Unknown macros that stand before the type in a declaration.
  std::set<std::string> UnknownSpecifiers;
  /// The shared variables that Clang refused for having a constructor.
  std::vector<clang::SourceLocation> ConstructedShared;
  /// Expressions in which a member template was not taken for one.
  std::vector<clang::SourceLocation> UncalledTemplates;
};

/// Fills \p Log and \p Kinds. \p Compiler is null for Clang's driver.
std::unique_ptr<clang::DiagnosticConsumer>
createErrorRecorder(ParseLog &Log, ErrorKinds &Kinds,
                    const clang::CompilerInstance *Compiler);

} // namespace synclint

#endif
