//===- Reporter.h - Gathers a translation unit's findings -------*- C++ -*-===//

#ifndef SYNCLINT_CHECKS_ENGINE_REPORTER_H
#define SYNCLINT_CHECKS_ENGINE_REPORTER_H

#include "Analysis/Prover/Precondition.h"
#include "Core/Result.h"
#include "Lowering/AST/Locations.h"
#include "Lowering/ASTModule.h"
#include <map>
#include <set>

namespace synclint {

/// A stretch of source in one function of a call chain.
struct Site {
  SourceSpan Span;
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
  explicit Reporter(ASTModule &Mod) : Mod(Mod) {}

  Location locate(SourceSpan Span) const { return Mod.locate(Span); }
  Location locate(clang::SourceRange Range) const {
    return locateTokens(Mod.Context, Range);
  }
  Note note(auto Where, const llvm::Twine &Message) const {
    return {locate(Where), Message.str()};
  }
  std::string firstToken(SourceSpan Span) const;

  /// What follows is about \p Kernel. \p IsInstance says that it is one of the
  /// instantiations of a template.
  void beginKernel(KernelReport &Kernel, bool IsInstance);
  void assume(SourceSpan Span, const llvm::Twine &What);

  /// Records that the current kernel has a fault at \p Cause, new or not.
  void blame(SourceSpan Cause);
  bool hasBlamed() const { return HasBlamed; }
  /// Fills in Finding::StandIns. Call once, after the last kernel.
  void attachStandIns();

  bool isKnownCause(SourceSpan Cause) const {
    return Causes.count(locate(Cause)) != 0;
  }
  enum class Novelty : uint8_t { Fault, Note, None };
  /// What it would add to report a missed barrier or warp collective.
  Novelty recall(const Site &Where, SourceSpan Cause, bool IsWarpLevel) const;
  /// Whether the finding at \p Where has no room for a note on another cause.
  bool isFull(const Site &Where, bool IsWarpLevel) const;
  /// Gives a new finding to fill in, or null if there is one here already. That
  /// one then gets a note on the other cause or the other kernel.
  Finding *open(Check Kind, const Site &Where, SourceSpan Cause);
  /// If a barrier has been reported for \p Cause, gives that finding a note on
  /// the warp collective \p What and returns true. \p Harm, if not empty, is
  /// worse than the barrier, and leads the message.
  bool joinBarrierFinding(SourceSpan Cause, const Site &Where,
                          const std::string &What, const std::string &Harm);
  /// Names the current kernel in a note, if it is an instantiation. The notes
  /// on repeats will follow this one, and so come before any advice.
  void noteInstance(Finding &New);

  /// A fact that clears a finding in all that has been checked so far.
  struct Remedy {
    Finding *For = nullptr;
    Location Kernel;
    std::optional<Precondition> Fact;
    std::vector<Note> Notes;
  };
  /// Null if there is no finding at \p Where.
  Remedy *remedyAt(Check Kind, const Site &Where);

  std::deque<Finding> &findings() { return Findings; }

private:
  struct Record {
    Finding *Found = nullptr;
    std::set<Location> Causes;
    std::set<std::string> Kernels;
    bool NamesCollective = false;
    Remedy Cure;
  };

  const Record *recordAt(const Site &Where, bool IsWarpLevel) const;
  void addRepeat(Finding &Found, Note Repeat);

  ASTModule &Mod;
  KernelReport *Current = nullptr;
  bool IsInstance = false, HasBlamed = false;
  std::deque<Finding> Findings;
  std::map<const Finding *, size_t> RepeatPositions;
  std::map<std::tuple<std::string, unsigned, Check>, Record> Records;
  std::map<Location, Record *> BarriersByCause;
  std::set<Location> Causes;
  /// By cause, the KernelReport::StandIn of each kernel that has it.
  std::map<Location, std::set<Note>> Blamed;
};

} // namespace synclint

#endif
