//===- SkipWarnings.cpp - Spares Clang its searches for warnings ----------===//
//
// Clang examines every expression, call and subscript for lossy conversions,
// bad formats, deprecated names and the like. Those checks leave the AST as it
// is, and no option turns them off, so the linker sends their calls here.
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/Diagnostic.h"

/// A check that has a result gives false when all is well.
extern "C" bool synclintSkipCheck() { return false; }

namespace synclint {

/// The remaining checks first ask whether their warning is on, which looks for
/// the pragmas at their place even if all warnings are off.
struct QuietDiagnostics : clang::DiagnosticIDs {
  clang::diag::Severity severity(unsigned Id, clang::SourceLocation Loc,
                                 const clang::DiagnosticsEngine &Engine) const
      asm("__wrap_" SYNCLINT_GET_SEVERITY);
  clang::diag::Severity
  severityAsUsual(unsigned Id, clang::SourceLocation Loc,
                  const clang::DiagnosticsEngine &Engine) const
      asm("__real_" SYNCLINT_GET_SEVERITY);
};

clang::diag::Severity
QuietDiagnostics::severity(unsigned Id, clang::SourceLocation Loc,
                           const clang::DiagnosticsEngine &Engine) const {
  return isWarningOrExtension(Id) ? clang::diag::Severity::Ignored
                                  : severityAsUsual(Id, Loc, Engine);
}

} // namespace synclint
