//===- Remedies.h - What to change when a parse has errors ------*- C++ -*-===//
//
// Some errors are in code that only nvcc accepts. Their remedy is to show Clang
// other text, of the same length, so that every location stays true.
//
// Others come from a guess of ours, such as the standard. Their remedy is
// another guess, which is withdrawn if the file then has more errors.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_PARSE_REMEDIES_H
#define SYNCLINT_FRONTEND_PARSE_REMEDIES_H

#include "Frontend/Command/DeviceCommand.h"
#include "Frontend/Parse/Compilation.h"
#include "llvm/ADT/StringSet.h"

namespace synclint {

enum class Guess : uint8_t {
  /// The libraries see the architecture of the parse, and not the main one.
  OwnLibraries,
  ImpliedHeaders,
  DeviceSpecifiers,
  NewerStandard,
  RelocatableCode,
  HonourNDebug,
  /// The libraries are read where they are included, and not ahead.
  LibrariesInPlace,
};

using Guesses = std::set<Guess>;

class Remedies {
public:
  Remedies(const DeviceCommand &Command, Workspace &Files)
      : Command(Command), Files(Files) {}

  using Attempt = llvm::Expected<std::unique_ptr<Compilation>>;
  /// Calls \p ParseOnce again for as long as its errors have remedies.
  Attempt parse(llvm::function_ref<Attempt()> ParseOnce);

  const Guesses &guesses() const { return Made; }
  void make(Guess Which);
  /// Withdraws it, and lets it be tried again.
  void forget(Guess Which);

  /// What a parse with the guesses \p With needs: Clang's flags, and the texts
  /// of a header that is read as a library and of one that follows them.
  std::vector<std::string> flags(const Guesses &With) const;
  std::string includes(const Guesses &With) const;
  std::string macros(const Guesses &With) const;
  /// Lines for -v.
  std::vector<std::string> describe() const;

  /// Whether there are libraries to read ahead.
  bool HasLibraries = false;
  /// The messages of the errors that the main architecture is left with.
  llvm::StringSet<> ErrorsOfMain;

private:
  struct Row;
  class Site;
  static llvm::ArrayRef<Row> table();

  /// Changes the text at the errors of \p Unit that call for it. Returns
  /// whether there were any.
  bool respell(const Compilation &Unit);
  /// Makes the first untried guess that the errors of \p Unit suggest.
  std::optional<Guess> guess(const Compilation &Unit);

  const DeviceCommand &Command;
  Workspace &Files;
  Guesses Tried, Made;
  /// The headers that the file seems to need and not to include.
  std::set<llvm::StringRef> Implied;
  /// The macros that are taken for `__host__ __device__`.
  std::set<std::string> Specifiers;
  /// What the names in the changed text expand to.
  std::map<std::string, std::string> Placeholders;
};

} // namespace synclint

#endif
