//===- ArchitectureTaint.h - Macros that vary by GPU ------------*- C++ -*-===//
//
// Proves from one run of the preprocessor that the user's code has the same
// tokens for every NVIDIA GPU, which spares a run for each of the others.
//
// A macro is tainted if it may be defined otherwise for another GPU. At first
// those are the architecture's own. When a library's conditional looks at a
// tainted macro, so are all that any of its branches could define or undefine,
// in the headers that they include too. All else happens alike for every GPU.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_ARCH_ARCHITECTURETAINT_H
#define SYNCLINT_FRONTEND_ARCH_ARCHITECTURETAINT_H

#include "clang/Lex/DependencyDirectivesScanner.h"
#include <functional>

namespace clang {
class Preprocessor;
} // namespace clang

namespace synclint {

struct LibraryFile {
  llvm::StringRef Text;
  llvm::ArrayRef<clang::dependency_directives_scan::Directive> Directives;
};

/// Gives nothing for a file whose tokens count as the user's. The flag says
/// whether it is a system header.
using LibraryReader =
    std::function<std::optional<LibraryFile>(clang::FileEntryRef, bool)>;

/// Sets \p MayVary once the user's code may differ for another GPU.
void traceArchitecture(clang::Preprocessor &PP, LibraryReader Read,
                       bool &MayVary);

} // namespace synclint

#endif
