//===- CodeTraits.h - What code seems to do, by its words -------*- C++ -*-===//
//
// This is for code that was not compiled. It errs on the safe side: it takes
// anything that sounds like a sync point for one, and a macro for all of its
// definitions.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_CODETRAITS_H
#define SYNCLINT_FRONTEND_CODETRAITS_H

#include "Checks/Options.h"
#include "Frontend/UserSource.h"

namespace synclint {

/// What a stretch of code has in it, with its macros expanded.
struct Traits {
  /// It has a sync point, or ends the thread.
  bool Syncs = false;
  bool SyncsWarp = false;
  bool Exits = false;
  /// It reads something that differs between threads.
  bool Varies = false;
  /// It assigns, declares a value or jumps.
  bool Steers = false;
  llvm::DenseSet<llvm::StringRef> Words;
};

Traits traitsOf(llvm::ArrayRef<RawToken> Code, const UserSource &Source,
                const Options &Opts);

/// The text of the asm statement that \p Code is the rest of, if it is literal.
std::optional<std::string> assemblyIn(llvm::ArrayRef<RawToken> Code);

/// The macros that \p Code defines.
std::vector<llvm::StringRef> definedMacros(llvm::ArrayRef<RawToken> Code);

/// Those, and the names that it seems to declare.
std::vector<llvm::StringRef> declaredNames(llvm::ArrayRef<RawToken> Code);

bool includesUserHeader(llvm::ArrayRef<RawToken> Code);

} // namespace synclint

#endif
