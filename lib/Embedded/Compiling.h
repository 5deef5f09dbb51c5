//===- Compiling.h - How a string gets compiled -----------------*- C++ -*-===//

#ifndef SYNCLINT_EMBEDDED_COMPILING_H
#define SYNCLINT_EMBEDDED_COMPILING_H

#include "Core/Linking.h"
#include "Embedded/TracedText.h"

namespace synclint::embedded {

/// A launch whose Where is still to be found.
struct TracedLaunch : ForeignLaunch {
  /// See TracedText::Origins.
  uint64_t Origin = 0;
};

/// What a program tells its compiler, other than macros and headers to include.
/// Those may hold placeholders, and so become directives in the source.
struct Compiling {
  bool UsesNvrtc = false;
  std::vector<std::string> Flags;
  /// Whether the call that compiles the source was followed.
  bool IsSeen = true;
  /// What the program calls the options that only running it would tell.
  std::vector<std::string> UnknownOptions;
  /// How the program runs what was compiled.
  std::vector<TracedLaunch> Launches;
};

struct CompiledString {
  TracedText Code;
  Compiling How;
};

} // namespace synclint::embedded

#endif
