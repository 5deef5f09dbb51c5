//===- Analyze.h - The checker's one entry point ----------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ANALYZE_H
#define SYNCLINT_CHECKS_ANALYZE_H

#include "Checks/Options.h"
#include "Checks/ParseLog.h"
#include "Checks/Result.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace synclint {

/// Checks the device code of a translation unit that was parsed for one
/// architecture. NOLINT comments are left to the caller. Keeps no state.
Result analyze(clang::ASTContext &Context, const ParseLog &Log,
               const Options &Opts);

} // namespace synclint

#endif
