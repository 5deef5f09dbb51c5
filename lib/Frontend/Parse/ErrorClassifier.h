//===- ErrorClassifier.h - What the errors of a parse suggest ---*- C++ -*-===//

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
  struct Error {
    /// Clang's number for the diagnostic.
    unsigned Id;
    clang::SourceLocation Loc;
    /// It is in the user's code, and a library declared the same before.
    bool ClashesWithLibrary = false;
  };

  bool has(unsigned Id) const;

  std::vector<Error> Errors;
  /// An error is in a library, or is a clash with something that one declares.
  bool InvolvesLibrary = false;
  bool InAssertion = false;
  /// The names that were looked up in vain.
  std::set<std::string> Undeclared;
  /// Unknown macros that stand before the type in a declaration.
  std::set<std::string> UnknownSpecifiers;
};

/// Fills \p Log and \p Kinds. \p Compiler is null for Clang's driver.
std::unique_ptr<clang::DiagnosticConsumer>
createErrorRecorder(ParseLog &Log, ErrorKinds &Kinds,
                    const clang::CompilerInstance *Compiler);

} // namespace synclint

#endif
