//===- Analyze.h - The checker's one entry point ----------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ANALYZE_H
#define SYNCLINT_CHECKS_ANALYZE_H

#include "Analysis/Solver/Solver.h"
#include "Core/Linking.h"
#include "Core/Options.h"
#include "Core/ParseLog.h"
#include "Core/Result.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace synclint {

/// Checks the device code of a translation unit that was parsed for one
/// architecture. NOLINT comments are left to the caller. A file's
/// architectures mostly ask the same questions, so they should share \p Smt.
/// Adds to \p Links what the other files of a run need to know.
Result analyze(clang::ASTContext &Context, const ParseLog &Log,
               const Options &Opts, Solver &Smt, const Imports &Given,
               Linkage &Links);

/// For a translation unit that is checked on its own.
inline Result analyze(clang::ASTContext &Context, const ParseLog &Log,
                      const Options &Opts, Solver &Smt) {
  Linkage Links;
  return analyze(Context, Log, Opts, Smt, {}, Links);
}

/// Lowers code for the analysis of another translation unit, and checks none.
ExportedCode exportCode(clang::ASTContext &Context, const ParseLog &Log,
                        const Options &Opts, ExportKind Kind, Linkage &Links);

} // namespace synclint

#endif
