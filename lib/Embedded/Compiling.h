//===- Compiling.h - How a string gets compiled -----------------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_COMPILING_H
#define SYNCLINT_EMBEDDED_COMPILING_H

#include "Embedded/TracedText.h"

namespace synclint::embedded {

/// What a program tells its compiler, other than macros and headers to include.
/// Those may hold placeholders, and so become directives in the source.
struct Compiling {
  bool UsesNvrtc = false;
  std::vector<std::string> Flags;
  /// Whether the call that compiles the source was followed.
  bool IsSeen = true;
  /// What the program calls the options that only running it would tell.
  std::vector<std::string> UnknownOptions;
};

struct CompiledString {
  TracedText Code;
  Compiling How;
};

} // namespace synclint::embedded

#endif
