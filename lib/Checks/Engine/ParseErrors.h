//===- ParseErrors.h - What parse errors may have hidden --------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_PARSEERRORS_H
#define SYNCLINT_CHECKS_ENGINE_PARSEERRORS_H

#include "Checks/Engine/Reporter.h"
#include "Core/ParseLog.h"
#include "Lowering/ASTModule.h"

namespace synclint {

class ParseErrors {
public:
  ParseErrors(ASTModule &Mod, const ParseLog &Log, const Reporter &Out);

  bool hasErrors() const { return !Log.Errors.empty(); }
  /// The error that breaks \p F.
  Note errorIn(const Function &F);

  /// An error in host code that names \p Kernel in a statement which the AST
  /// has lost, if there is one.
  std::optional<Note> errorHidingUseOf(const clang::FunctionDecl &Kernel) const;
  /// The same, if it may also have kept \p Kernel from being instantiated.
  std::optional<Note>
  errorHidingInstanceOf(const clang::FunctionDecl &Kernel) const;
  /// Whether \p Kernel is named in code that only the host's compiler sees.
  bool isNamedInHostOnlyCode(const clang::FunctionDecl &Kernel) const;

  /// See Linkage::Obscured.
  std::set<std::string> obscuredWords() const;

  /// Adds a failure for each stretch of device code that did not parse at all,
  /// and one remark on the errors that no verdict rests on.
  void summarize(Result &Into) const;

private:
  std::string adviceFor(const ParseLog::Error *Error) const;
  const ParseLog::Error *errorAt(clang::SourceLocation Loc) const;
  /// The error at \p Loc, then \p Harm, and then what to do.
  Note noteAt(clang::SourceLocation Loc, llvm::StringRef Harm = "") const;
  unsigned countTransformed(const clang::Stmt *Code,
                            llvm::StringRef Name) const;
  llvm::StringMap<unsigned> wordsIn(clang::SourceRange Range) const;
  /// The text between two function definitions, if \p Loc is in none.
  std::optional<clang::SourceRange> gapAround(clang::SourceLocation Loc) const;

  ASTModule &Mod;
  const ParseLog &Log;
  const Reporter &Out;
  /// By a kernel's name.
  llvm::StringMap<clang::SourceLocation> LostUses, LostInstances;
  llvm::StringMap<unsigned> HostOnlyWords;
  /// The start and end of each function definition, by file.
  std::map<clang::FileID, std::map<unsigned, unsigned>> Definitions;
  std::set<Location> Blamed;
};

} // namespace synclint

#endif
