//===- SelectiveParsing.h - Work that cannot change a verdict ---*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_PARSE_SELECTIVEPARSING_H
#define SYNCLINT_FRONTEND_PARSE_SELECTIVEPARSING_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace synclint {

enum class Shortcut : uint8_t {
  SkippedBodies,
  SelectiveInstantiation,
  LibrariesReadAhead,
  ArchitectureTaint,
};

/// Tests and benchmarks switch shortcuts off by listing them in the environment
/// variable SYNCLINT_WITHOUT.
bool isEnabled(Shortcut Which);

/// Whether the analysis can do without the body of this function.
/// \p ToolkitHeaders is the toolkit's include folder, or empty.
bool canSkipBody(const clang::Decl &Function, llvm::StringRef ToolkitHeaders);

/// Does what Clang does with templates at the end of a file, except for those
/// in libraries that lead to none of the user's code. What has no definition
/// yet stays pending, for the files that follow a precompiled header.
void instantiateWhatMatters(clang::Sema &S);

} // namespace synclint

#endif
