//===- Repairs.h - Attaches repairs to findings -----------------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_REPAIRS_H
#define SYNCLINT_CHECKS_ENGINE_REPAIRS_H

#include "Checks/Engine/LaunchContext.h"
#include "Fix/Repair.h"
#include "Lowering/ASTModule.h"

namespace synclint {

/// Gathers what each kernel shows of a function that holds a finding, since one
/// repair must serve all its instantiations, call sites and launches.
class Repairs {
public:
  Repairs(ASTModule &Mod, SummaryCache &Summaries)
      : Mod(Mod), Summaries(Summaries) {}

  void learn(const LaunchContext &Kernel);
  /// Leaves the function with that warning as it is.
  void decline(const Location &Warning, const Note &Why) {
    Declined.try_emplace(Warning, Why);
  }
  /// Gives each barrier finding its edits, or a note on why there are none.
  void attach(Reporter &Out);

private:
  struct Subject {
    RepairRequest Request;
    std::set<clang::SourceLocation> Branches, Values;
    /// The sync points that some thread of their group may not reach.
    std::set<clang::SourceLocation> Incomplete;
    std::map<clang::SourceLocation, RepairRequest::SyncUse> Syncs;
    std::set<Location> Findings;
  };

  Subject &subjectFor(const Function &F);
  void learn(const LaunchContext &Kernel, const Function &F);

  ASTModule &Mod;
  SummaryCache &Summaries;
  llvm::MapVector<const clang::FunctionDecl *, Subject> Subjects;
  std::map<Location, Note> Declined;
};

} // namespace synclint

#endif
