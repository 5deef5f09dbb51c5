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
// The members are in one file each for blocks, branches, loops and jumps.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FIX_REWRITER_H
#define SYNCLINT_FIX_REWRITER_H

#include "Fix/Listing.h"
#include "Fix/Names.h"
#include "Fix/Plan.h"

namespace synclint::fix {

class Rewriter {
public:
  Rewriter(Subject &Code, const Plan &Changes);

  /// The new text between the function's braces.
  TextEdit rewriteFunction();

private:
  /// What a block is the body of.
  enum class Owner : uint8_t { Function, SplitBranch, Loop, Switch, Other };

  /// The flag that stands for the returns, or for a loop's breaks or continues.
  struct Flag {
    std::string Name;
    /// The jumps that clear it.
    llvm::SmallVector<const clang::Stmt *> Jumps;
  };
  using FlagKey = std::pair<const clang::Stmt *, clang::Stmt::StmtClass>;

  // RewriteBlocks.cpp
  Listing rewriteBlock(const Block &Body, Owner Kind,
                       const clang::Stmt *Loop = nullptr);
  std::vector<bool> findExposed(llvm::ArrayRef<Unit> Units,
                                const clang::Stmt *Shared) const;
  Listing rewriteUnit(const Unit &U, bool IsExposed);
  Piece rewriteDeclaration(const Unit &U);
  Listing rewriteInside(const Unit &U);
  void checkDestructors(const Unit &U, Span Rest);
  bool barrierMayFollow(unsigned Offset) const;
  void checkGuarded(Span Where);
  void checkNoDirective(Span Where);
  bool checkWritten(const Unit &U);

  Piece pieceOf(const Unit &U, llvm::ArrayRef<TextEdit> Edits = {}) const;
  Piece statement(const Unit &Near, std::string Text) const;
  Piece assignment(const Unit &Near, llvm::StringRef Left,
                   llvm::StringRef Right) const;
  std::string linesOf(Span Gap) const;
  std::string commentsIn(Span Where, llvm::StringRef Margin) const;
  std::string trailingComment(Span Where) const;
  TextEdit replaceBody(const Block &Body, Listing Pieces,
                       const Unit &Parent) const;
  static void prepend(Listing &Pieces, Listing Before);

  // RewriteBranches.cpp
  Listing splitBranch(const Unit &U, const clang::IfStmt *If);
  Listing rewriteArm(Substatement Arm, Guard When);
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
  SourceText &Source;
  const Plan &Changes;
  const Style Habits;
  Names Namer;
  Guard Current;
  std::map<FlagKey, Flag> Flags;
  /// What threads that returned early give back: a constant, or a variable.
  std::string Result;
  bool StoresResult = false;
};

} // namespace synclint::fix

#endif
