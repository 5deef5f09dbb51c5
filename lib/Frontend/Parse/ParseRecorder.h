//===- ParseRecorder.h - Fills a ParseLog while Clang parses ----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_PARSE_PARSERECORDER_H
#define SYNCLINT_FRONTEND_PARSE_PARSERECORDER_H

#include "Core/ParseLog.h"
#include <functional>

namespace clang {
class CompilerInvocation;
class Diagnostic;
class Preprocessor;
class Sema;
} // namespace clang

namespace synclint {

/// Sets the options that no flag of Clang's driver sets.
void acceptNvccDialect(clang::CompilerInvocation &Invocation);

/// Gets the place and the name of an include that failed, and tells whether it
/// made up for it.
using HeaderRecovery =
    std::function<bool(clang::SourceLocation, llvm::StringRef)>;

/// Logs missing includes and skipped ranges from now on. A missing include is
/// then no error, and so does not stop templates from being instantiated.
void recordPreprocessing(clang::Preprocessor &PP, ParseLog &Log,
                         HeaderRecovery Recover = nullptr);

/// Logs an error as it is reported, unless it is harmless. \p S may be null.
void recordError(const clang::Diagnostic &Error, const clang::Sema *S,
                 ParseLog &Log);

} // namespace synclint

#endif
