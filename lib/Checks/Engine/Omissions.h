//===- Omissions.h - Sync points that #if left out --------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_OMISSIONS_H
#define SYNCLINT_CHECKS_ENGINE_OMISSIONS_H

#include "Analysis/Graph/FunctionSummary.h"
#include "Checks/Engine/Reporter.h"
#include "Core/ParseLog.h"
#include "Lowering/ASTModule.h"

namespace synclint {

/// Turns the ParseLog's omissions into assumptions of the code that has them.
class Omissions {
public:
  Omissions(ASTModule &Mod, SummaryCache &Summaries, const ParseLog &Log);

  /// Lists those in \p Entry and in all that it calls.
  void assumeFor(Function &Entry, Reporter &Out);
  /// Adds a report for each that has a sync point and that no entry reached.
  void reportRest(const Reporter &Out, Result &Into) const;

private:
  bool mayWait(const ParseLog::Omission &Omitted);

  ASTModule &Mod;
  SummaryCache &Summaries;
  const ParseLog &Log;
  std::multimap<clang::SourceLocation, const ParseLog::Omission *> ByPlace;
  /// The user's device functions, by name.
  llvm::StringMap<llvm::SmallVector<const clang::FunctionDecl *, 1>> Callable;
  llvm::DenseSet<const ParseLog::Omission *> Listed;
};

} // namespace synclint

#endif
