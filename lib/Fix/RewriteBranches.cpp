//===- RewriteBranches.cpp - Splits a branch into phases ------------------===//

#include "Fix/Phrasing.h"
#include "Fix/Rewriter.h"

using namespace clang;

namespace synclint::fix {

static constexpr StringRef BranchNames[] = {"active", "selected", "chosen",
                                            "taken"};

/// The condition itself, if it is a bool that no arm changes.
std::optional<std::string> Rewriter::existingFlag(const IfStmt *If) const {
  const VarDecl *Var = asVariable(If->getCond());
  if (!Var || !Current.empty() || !Var->getType()->isBooleanType() ||
      !Code.Facts.isHarmless(If->getCond()) ||
      Code.Vars.mayChangeIn(Var, Source.spanOf(If)))
    return std::nullopt;
  bool IsHidden =
      llvm::any_of(Code.Vars.mentionsOf(Var->getName()), [&](const Mention &M) {
        return M.Target != Var && Source.spanOf(If).contains(M.Offset);
      });
  if (IsHidden || bare(If->getCond())->getBeginLoc().isMacroID())
    return std::nullopt;
  return Source.text(bare(If->getCond()));
}

Listing Rewriter::rewriteArm(const IfStmt *If, Substatement Arm, Guard When) {
  Block Body = readBlock(Source, Arm);
  Current = std::move(When);
  Listing Pieces = rewriteBlock(Body, If);
  for (Piece &P : Pieces)
    if (Body.HasBraces)
      P.ConditionAt.reset();
  // The next piece may have the same guard, but it is from another scope.
  if (!Pieces.empty())
    Pieces.back().EndsRun = true;
  return Pieces;
}

/// If all the work comes before the first barrier, the branch needs no flag.
bool Rewriter::inlineCondition(Listing &Phases, StringRef Name,
                               const std::string &Condition) const {
  Guard Then = {Name.str()}, Else = Current;
  Else.push_back(("!" + Name).str());
  size_t End = 0;
  auto SkipRun = [&](const Guard &When) {
    size_t Begin = End;
    while (End < Phases.size() && Phases[End].When == When)
      if (Phases[End++].EndsRun)
        break;
    return MutableArrayRef(Phases).slice(Begin, End - Begin);
  };
  MutableArrayRef<Piece> ThenRun = SkipRun(Then), ElseRun = SkipRun(Else);
  if (!uses(ThenRun, Name) || uses(ArrayRef(Phases).drop_front(End), Name))
    return false;
  for (Piece &P : ThenRun) {
    P.When = {Condition};
    P.ConditionAt.reset();
  }
  for (Piece &P : ElseRun)
    P.When.back() = "!" + Condition;
  for (Piece &P : llvm::drop_begin(Phases, End))
    if (P.Code.empty())
      P.When.clear();
  return true;
}

Listing Rewriter::splitBranch(const Unit &U, const IfStmt *If) {
  if (If->hasInitStorage() || If->hasVarStorage()) {
    Code.refuse(Obstacle::HeaderDeclaration, If->getIfLoc());
    return {};
  }
  const Expr *Condition = If->getCond();
  Span Test = Source.spanOf(Condition);
  checkGuarded(Test);
  Guard Outer = Current;
  std::optional<std::string> Existing = existingFlag(If);
  // The threads of an else arm are active too.
  ArrayRef<StringRef> Wishes = BranchNames;
  std::string Name =
      Existing ? *Existing
               : Namer.invent(Wishes.drop_front(If->getElse() ? 1 : 0));

  // The comments among the keywords and braces outlive them.
  std::string Margin = Source.marginAt(U.Code.Begin).str();
  auto Comments = [&](Span Where) {
    checkNoDirective(Where);
    return commentsIn(Where, Margin);
  };
  SmallVector<Substatement, 2> Arms = substatementsOf(If);
  Block First = readBlock(Source, Arms.front());
  checkNoDirective(Test);
  Piece Declaration = assignment(U, "const bool " + Name,
                                 conditionText(Code, Outer, Condition));
  Declaration.Lead = linesOf(U.Lead) + Comments({U.Code.Begin, Test.Begin}) +
                     Comments({Test.End, First.Inside.Begin});
  Declaration.Trail = trailingComment(First.Opening);

  Listing Then = rewriteArm(If, Arms.front(), {Name}), Else;
  if (Arms.size() == 2) {
    Guard Otherwise = Outer;
    Otherwise.push_back("!" + Name);
    Else = rewriteArm(If, Arms.back(), Otherwise);
    std::string Between = Comments(
        {First.Inside.End, readBlock(Source, Arms.back()).Opening.End});
    if (!Between.empty())
      Else.insert(Else.begin(), {Between, "", "", Margin, {}, Otherwise});
  }
  Current = Outer;

  if (std::string Trail = Comments(U.Trail); !Trail.empty()) {
    Listing &Last = Arms.size() == 2 ? Else : Then;
    if (!readBlock(Source, Arms.back()).HasBraces && !Last.empty() &&
        !Last.back().Code.empty() && Last.back().Trail.empty())
      Last.back().Trail = trailingComment(U.Trail);
    else
      Last.push_back({Trail, "", "", Margin, Margin});
  }

  Listing Phases;
  if (Changes.Branches.lookup(If) == Plan::Split::Paired) {
    auto HoldsBarrier = [](const Piece &P) {
      return P.Kind == Piece::Role::HoldsBarrier;
    };
    if (Code.holdsBarrier(If->getThen()) && If->getElse() &&
        Code.holdsBarrier(If->getElse()) &&
        (llvm::any_of(Then, HoldsBarrier) || llvm::any_of(Else, HoldsBarrier)))
      Code.refuse(Obstacle::AmbiguousPairing, If->getIfLoc());
    Phases = pairPhases(Then, Else);
  } else {
    Phases = std::move(Then);
    llvm::append_range(Phases, Else);
  }

  std::string Whole =
      Outer.empty() ? Source.text(Test) : conditionText(Code, Outer, Condition);
  bool IsInlined = !Existing && inlineCondition(Phases, Name, Whole);
  if (IsInlined) {
    Phases.front().RunComment = std::exchange(Declaration.Trail, "");
  } else if (!Existing && uses(Phases, Name)) {
    Phases.insert(Phases.begin(), Declaration);
    return Phases;
  }

  // No flag is needed, but the condition's effects and comments are.
  if (!Existing)
    Namer.release(Name);
  if (IsInlined || Existing || Code.Facts.isHarmless(Condition)) {
    Declaration.Code.clear();
    if (!IsInlined)
      Declaration.Lead +=
          commentsIn(Test, Margin) + commentsIn(First.Opening, Margin);
  } else {
    Declaration.Code = "static_cast<void>(" + Whole + ");";
  }
  Phases.insert(Phases.begin(), Declaration);
  return Phases;
}

} // namespace synclint::fix
