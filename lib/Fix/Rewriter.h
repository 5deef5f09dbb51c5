//===- Rewriter.h - Carries out a plan on the text --------------*- C++ -*-===//
//
// The rewriter walks the statements that hold a barrier, and keeps the guard:
// the flags that are all true in just the threads that the original would have
// running here. Work gets the guard and barriers do not.
//
//   if (i >= n) return;          const bool active = i < n;
//   if (odd) {                   const bool selected = active && odd;
//     const float v = in[i];     const float v = selected ? in[i] : 0.0f;
//     __syncthreads();           __syncthreads();
//     out[i] = v;                if (selected) { out[i] = v; }
//   }
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FIX_REWRITER_H
#define SYNCLINT_FIX_REWRITER_H

#include "Fix/Composer.h"
#include "Fix/FreshNames.h"
#include "Fix/RepairPlan.h"

namespace synclint::fix {

class Rewriter : Composer {
public:
  Rewriter(Subject &Code, const Plan &Changes);

  /// The new text between the function's braces.
  TextEdit rewriteFunction();

private:
  /// Where a statement stands among the runs of guarded work.
  enum class Place : uint8_t {
    InRun,
    /// It holds a barrier, changes a flag, or declares what outlives a run.
    BetweenRuns,
    /// Such a declaration, which can leave an assignment behind in the run.
    AheadOfRun,
  };

  /// The flag that stands for the returns, or for a loop's breaks or continues.
  struct Flag {
    std::string Name;
    /// The jumps that clear it.
    llvm::SmallVector<const clang::Stmt *> Jumps;
  };
  using FlagKey = std::pair<const clang::Stmt *, clang::Stmt::StmtClass>;

  // RewriteBlocks.cpp
  /// \p Owner is the statement that has this body, or null for the function.
  Listing rewriteBlock(const Block &Body, const clang::Stmt *Owner);
  Listing rewriteWithFlag(const Unit &U, Place Where, Flag *Own);
  Listing rewriteUnit(const Unit &U, Place Where);
  Listing rewriteInside(const Unit &U);

  // RewriteChecks.cpp
  void checkDestructors(const Unit &U, Span Rest);
  void checkGap(Span Gap, bool NextChanges);
  void checkGuarded(Span Where);
  void checkNoDirective(Span Where);
  void checkSiblings(const Unit &U);
  bool checkWritten(const Unit &U);
  bool barrierMayFollow(unsigned Offset) const;

  // RewriteDeclarations.cpp
  std::vector<Place> place(llvm::ArrayRef<Unit> Units,
                           const clang::Stmt *SharedStep) const;
  bool canHoist(const Unit &U) const;
  void liftDeclarations(const Block &Arm, llvm::ArrayRef<Place> Places);
  Piece guardDeclaration(const Unit &U);
  bool hoistDeclaration(const Unit &U, Listing &SoFar);

  // RewriteBranches.cpp
  Listing splitBranch(const Unit &U, const clang::IfStmt *If);
  Listing rewriteArm(const clang::IfStmt *If, Substatement Arm, Guard When);
  std::optional<std::string> existingFlag(const clang::IfStmt *If) const;
  bool inlineCondition(Listing &Phases, llvm::StringRef Name,
                       const std::string &Condition) const;

  // RewriteLoops.cpp
  struct LoopEdits;
  Listing rewriteLoop(const Unit &U, const LoopPlan &Shape);
  void rewriteLoopInit(const Unit &U, const LoopPlan &Shape, LoopEdits &Out);
  void rewriteUniformLoop(const Unit &U, const LoopPlan &Shape, LoopEdits &Out);
  void rewriteStridedLoop(const Unit &U, const LoopPlan &Shape, LoopEdits &Out);
  void rewriteLoopUpToBlockSize(const Unit &U, const LoopPlan &Shape,
                                LoopEdits &Out);
  void rewriteVotedLoop(const Unit &U, const LoopPlan &Shape, LoopEdits &Out);
  void checkMovesToEnd(const clang::Expr *E, const clang::Stmt *Body);
  void narrowGuard(const Unit &U, const clang::Expr *Condition, LoopEdits &Out);
  std::string vote() const;

  // RewriteJumps.cpp
  Flag *flagFor(const clang::Stmt *Target, clang::Stmt::StmtClass Jump);
  Flag &flagOf(const clang::Stmt *Jump);
  Guard flagsClearedIn(Span Where) const;
  void addToGuard(const Guard &Cleared);
  std::string nameFlag(const Flag &F);
  Piece declareFlag(const Unit &Near, Flag &F);
  std::optional<Piece> foldJump(const Unit &U, Flag *Undeclared);
  Listing divertUnit(const Unit &U, bool InBreakable);
  Listing divertBlock(llvm::ArrayRef<Unit> Units, bool InBreakable);
  Listing divertJump(const Unit &U, bool InBreakable);
  Listing prepareResult(const Unit &Near);
  Listing leaveFunction(const Unit &Near, llvm::ArrayRef<Unit> Rest);

  Subject &Code;
  const Plan &Changes;
  Names Namer;
  Guard Current;
  std::map<FlagKey, Flag> Flags;
  /// What threads that returned early give back: a constant, or a variable.
  std::string Result;
  bool StoresResult = false;
};

} // namespace synclint::fix

#endif
