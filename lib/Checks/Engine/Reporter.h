//===- Reporter.h - Gathers a translation unit's findings -------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_REPORTER_H
#define SYNCLINT_CHECKS_ENGINE_REPORTER_H

#include "Core/Result.h"
#include "IR/IR.h"
#include <map>
#include <set>

namespace clang {
class ASTContext;
} // namespace clang

namespace synclint {

/// A stretch of source in one function of a call chain.
struct Site {
  clang::SourceRange Range;
  const Frame *In = nullptr;
  /// The function called there, if the site stands for something inside it.
  const Function *Called = nullptr;
};

/// The call in \p Outer that leads to \p I, or \p I itself if it is there. A
/// site in a system header moves out to the user's call or, in a library's
/// kernel, in to the user's code that it runs.
Site siteOf(const Instruction &I, const Frame &Outer);

/// Where \p Affected shows in the function that holds \p Cause.
Site siteOf(const Instruction &Affected, const Instruction &Cause);

inline Site siteOf(const Instruction &I) { return siteOf(I, *I.Context); }

/// Makes one warning of all that is found at one place.
class Reporter {
public:
  explicit Reporter(const clang::ASTContext &Context) : Context(Context) {}

  Location locate(clang::SourceRange Range) const;
  Location locate(clang::CharSourceRange Text) const;
  Note note(clang::SourceRange Range, const llvm::Twine &Message) const {
    return {locate(Range), Message.str()};
  }

  /// What follows is about \p Kernel. \p IsInstance says that it is one of the
  /// instantiations of a template.
  void beginKernel(KernelReport &Kernel, bool IsInstance);
  void assume(clang::SourceRange Range, const llvm::Twine &What);

  /// Records that the current kernel has a fault at \p Cause, new or not.
  void blame(clang::SourceRange Cause);
  bool hasBlamed() const { return HasBlamed; }
  /// Fills in Finding::StandIns. Call once, after the last kernel.
  void attachStandIns();

  bool isKnownCause(clang::SourceRange Cause) const {
    return Causes.count(locate(Cause)) != 0;
  }
  enum class Novelty : uint8_t { Fault, Note, None };
  /// What it would add to report a missed barrier or warp collective.
  Novelty recall(const Site &Where, clang::SourceRange Cause,
                 bool IsWarpLevel) const;
  /// Gives a new finding to fill in, or null if there is one here already. That
  /// one then gets a note on the other cause or the other kernel.
  Finding *open(Check Kind, const Site &Where, clang::SourceRange Cause);
  /// If a barrier has been reported for \p Cause, gives that finding a note on
  /// the warp collective \p What and returns true.
  bool joinBarrierFinding(clang::SourceRange Cause, const Site &Where,
                          const std::string &What);
  /// Names the current kernel in a note, if it is an instantiation. The notes
  /// on repeats will follow this one, and so come before any advice.
  void noteInstance(Finding &New);

  std::deque<Finding> &findings() { return Findings; }

private:
  struct Record {
    Finding *Found = nullptr;
    std::set<Location> Causes;
    std::set<std::string> Kernels;
    bool NamesCollective = false;
  };

  void addRepeat(Finding &Found, Note Repeat);

  const clang::ASTContext &Context;
  KernelReport *Current = nullptr;
  bool IsInstance = false, HasBlamed = false;
  std::deque<Finding> Findings;
  std::map<const Finding *, size_t> RepeatPositions;
  std::map<std::tuple<std::string, unsigned, bool, bool>, Record> Records;
  std::map<Location, Record *> BarriersByCause;
  std::set<Location> Causes;
  /// By cause, the KernelReport::StandIn of each kernel that has it.
  std::map<Location, std::set<Note>> Blamed;
};

} // namespace synclint

#endif
