//===- RemedySearch.h - The Remedies for another tool's parse ---*- C++ -*-===//
//
// The command line answers some errors by parsing again. clangd and clang-tidy
// parse only once, so the file is parsed ahead of them, and what it turns out
// to need is added to their command.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_TIDY_REMEDYSEARCH_H
#define SYNCLINT_TIDY_REMEDYSEARCH_H

#include "clang/Tooling/CompilationDatabase.h"

namespace synclint {

/// Completes a command from adaptForClang(), and leaves others alone. A file is
/// parsed again only if it has been saved since, and the host has seen errors.
void addRemedies(clang::tooling::CompileCommand &Command);

} // namespace synclint

#endif
