//===- Lockstep.cpp - What every thread can run alike ---------------------===//

#include "Fix/Lockstep.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace synclint::fix {

using Sign = Values::Sign;

bool Lockstep::isUniform(const Expr *E) const {
  llvm::SmallPtrSet<const VarDecl *, 8> Seen;
  SmallVector<const Expr *> Pending = {E};
  bool Uniform = true;
  auto Visit = [&](const Stmt *S) {
    const auto *Part = dyn_cast<Expr>(S);
    if (!Part)
      return true;
    if (std::optional<Builtin> Name = asBuiltin(Part)) {
      Uniform &= Name->Name != "threadIdx";
      return false;
    }
    if (isa<CallExpr>(Part) && !Part->isTypeDependent())
      Uniform &= !Code.holdsVaryingValue(Part);
    const VarDecl *Var = asVariable(Part);
    if (!Var)
      return true;
    if (llvm::is_contained(Counters, Var) || !Var->hasLocalStorage())
      return false;
    if (Code.Vars.mayChangeIn(Var, Guarded))
      Uniform = false;
    else if (!Code.Vars.isOwn(Var) ||
             !Guarded.contains(Code.Source.offsetOf(Var->getLocation())))
      Uniform &= !Code.holdsVaryingValue(Part);
    else if (Var->hasInit() && Seen.insert(Var).second)
      Pending.push_back(Var->getInit());
    return false;
  };
  while (Uniform && !Pending.empty()) {
    const Expr *Next = Pending.pop_back_val();
    Uniform = Code.Facts.isHarmless(Next);
    forEachNode(Next, Visit);
  }
  return Uniform;
}

namespace {

/// `Var Kind= Amount`. `++` and `--` have no amount.
struct Step {
  const VarDecl *Var;
  BinaryOperatorKind Kind;
  const Expr *Amount;
};

/// `Counter Kind Bound`. A counter that is tested on its own has no bound.
struct Test {
  const Expr *Counter;
  BinaryOperatorKind Kind;
  const Expr *Bound;
};

class LoopPlanner {
public:
  LoopPlanner(const Stmt *Loop, const Lockstep &Outer)
      : Code(Outer.Code), Facts(Code.Facts), Loop(Loop), Parts(*asLoop(Loop)),
        Inner(Outer) {}

  LoopPlan plan();

private:
  void readInit();
  void readIncrement();
  void readFinalStep();
  void findCounters();

  bool isDeadOutside(const VarDecl *Var) const;
  bool isOnlyStepped(const Step &S) const;
  bool isInvariant(const Expr *E) const;
  std::optional<std::pair<Test, Step>> asCounting(const Expr *Condition) const;
  bool mayCompareUnsigned(const Test &T) const;
  bool rises(const Test &T, const Step &S) const;
  bool falls(const Test &T, const Step &S) const;
  bool ends(const Test &T, const Step &S) const;
  void planUniform();
  bool planStrided(const Test &T, const Step &S);
  bool planUpToBlockSize(const Test &T, const Step &S);
  bool splitTerms(const Expr *Sum);
  bool meansTheSameAnywhere(const Expr *E) const;
  bool isOffsetInBlock(const Expr *E) const;

  const Subject &Code;
  const Values &Facts;
  const Stmt *Loop;
  const LoopParts Parts;
  Lockstep Inner;
  LoopPlan Plan;
  /// The variables that matter to this loop alone, with their first values.
  llvm::SmallDenseMap<const VarDecl *, const Expr *> Private;
  SmallVector<Step> Steps;
};

} // namespace

static std::optional<Step> asStep(const Expr *E) {
  if (std::optional<Unary> Op = asUnary(bare(E));
      Op && Op->Kind <= UO_PreDec && asVariable(Op->Left))
    return Step{asVariable(Op->Left),
                UnaryOperator::isIncrementOp(Op->Kind) ? BO_Add : BO_Sub,
                nullptr};
  std::optional<Binary> Op = asBinary(bare(E));
  if (!Op || !BinaryOperator::isAssignmentOp(Op->Kind) || !asVariable(Op->Left))
    return std::nullopt;
  const VarDecl *Var = asVariable(Op->Left);
  if (Op->Kind != BO_Assign)
    return Step{Var, BinaryOperator::getOpForCompoundAssignment(Op->Kind),
                Op->Right};
  if (std::optional<Binary> Value = asBinary(bare(Op->Right));
      Value && asVariable(Value->Left) == Var && Value->Kind <= BO_Shr)
    return Step{Var, Value->Kind, Value->Right};
  return Step{Var, BO_Assign, Op->Right};
}

static bool isHarmless(const Step &S, const Values &Facts) {
  if (S.Var->getType()->isReferenceType() || !Facts.isPlain(S.Var))
    return false;
  if (S.Kind == BO_Div || S.Kind == BO_Rem)
    return Facts.signOf(S.Amount) == Sign::Positive;
  return !S.Amount || Facts.isHarmless(S.Amount);
}

/// Whether \p S is a `for` loop that starts by overwriting \p Var.
static bool restarts(const Stmt *S, const VarDecl *Var) {
  const auto *For = dyn_cast<ForStmt>(S);
  const auto *Init = For ? dyn_cast_if_present<Expr>(For->getInit()) : nullptr;
  std::optional<Step> First = Init ? asStep(Init) : std::nullopt;
  if (!First || First->Var != Var || First->Kind != BO_Assign)
    return false;
  bool ReadsItself = false;
  forEachNode(First->Amount, [&](const Stmt *Part) {
    ReadsItself |= isa<Expr>(Part) && asVariable(cast<Expr>(Part)) == Var;
    return true;
  });
  return !ReadsItself;
}

/// Whether \p Var is only ever used as the counter of loops side by side, as is
/// the custom in C.
bool LoopPlanner::isDeadOutside(const VarDecl *Var) const {
  if (!Code.Vars.isOwn(Var) || !restarts(Loop, Var))
    return false;
  unsigned Begin = Code.Source.spanOf(Loop).Begin;
  bool Dead = !Code.Vars.isAddressTaken(Var);
  forEachNode(Code.Function.getBody(), [&](const Stmt *S) {
    if (restarts(S, Var) &&
        (S == Loop || !Code.Source.spanOf(S).contains(Begin)))
      return false;
    Dead &= !isa<DeclRefExpr>(S) || asVariable(cast<Expr>(S)) != Var;
    return Dead;
  });
  return Dead;
}

void LoopPlanner::readInit() {
  if (const auto *Declarations = dyn_cast<DeclStmt>(Parts.Init)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Var = dyn_cast<VarDecl>(D); Var && Var->hasInit())
        Private[Var] = Var->getInit();
    return;
  }
  std::optional<Step> Start = asStep(cast<Expr>(Parts.Init));
  Plan.SharesInit = Start && !Code.Config.isReplaceable(Parts.Init) &&
                    isHarmless(*Start, Facts) && isDeadOutside(Start->Var);
  if (Plan.SharesInit)
    Private[Start->Var] = Start->Amount;
}

void LoopPlanner::readIncrement() {
  for (const Expr *Part : operandsOf(Parts.Increment, BO_Comma)) {
    std::optional<Step> Next = asStep(Part);
    if (Next && !Code.Config.isReplaceable(Part) &&
        Private.contains(Next->Var) && isHarmless(*Next, Facts))
      Steps.push_back(*Next);
    else
      Plan.SharesIncrement = false;
  }
}

void LoopPlanner::readFinalStep() {
  const auto *Body = dyn_cast<CompoundStmt>(Parts.Body);
  const auto *Last =
      Body && !Body->body_empty() ? dyn_cast<Expr>(Body->body_back()) : nullptr;
  std::optional<Step> Final = Last ? asStep(Last) : std::nullopt;
  if (!Final || Code.Config.isReplaceable(Last) || !isHarmless(*Final, Facts) ||
      !Code.Vars.isOwn(Final->Var) || isa<ParmVarDecl>(Final->Var) ||
      !Final->Var->hasInit())
    return;
  bool Continues = false;
  forEachNode(Body, [&](const Stmt *S) {
    Continues |= isa<ContinueStmt>(S);
    return !asLoop(S);
  });

  // The counter must be declared beside the loop, and unused after it.
  const Stmt *Block = Code.Vars.parentOf(Loop);
  while (isa<AttributedStmt>(Block))
    Block = Code.Vars.parentOf(Block);
  Span Scope = Code.Vars.scopeOf(Final->Var), Here = Code.Source.spanOf(Loop);
  if (Continues || Scope.Begin != Code.Source.spanOf(Block).Begin ||
      Code.Vars.mayChangeIn(Final->Var, {Scope.Begin, Here.Begin}) ||
      llvm::any_of(Code.Vars.mentionsOf(Final->Var),
                   [&](const Mention &M) { return M.Offset >= Here.End; }))
    return;
  Plan.FinalStep = Last;
  Private[Final->Var] = Final->Var->getInit();
  Steps.push_back(*Final);
}

/// Whether nothing in the loop but \p S writes its variable.
bool LoopPlanner::isOnlyStepped(const Step &S) const {
  Span Body = Code.Source.spanOf(Parts.Body);
  if (Plan.FinalStep)
    Body.End = Code.Source.spanOf(Plan.FinalStep).Begin;
  return !Code.Vars.mayChangeIn(S.Var, Body) &&
         llvm::count_if(
             Steps, [&](const Step &Other) { return Other.Var == S.Var; }) == 1;
}

void LoopPlanner::findCounters() {
  for (const Step &S : Steps) {
    if (!isOnlyStepped(S) || !Inner.isUniform(Private[S.Var]))
      continue;
    Inner.Counters.push_back(S.Var);
    if (!S.Amount || Inner.isUniform(S.Amount))
      Plan.Counters.push_back(S.Var);
    else
      Inner.Counters.pop_back();
  }
}

bool LoopPlanner::isInvariant(const Expr *E) const {
  Span Whole = Code.Source.spanOf(Loop), Body = Code.Source.spanOf(Parts.Body);
  bool Invariant = true;
  forEachNode(E, [&](const Stmt *S) {
    const VarDecl *Var =
        isa<DeclRefExpr>(S) ? asVariable(cast<Expr>(S)) : nullptr;
    if (Var && Var->hasLocalStorage())
      Invariant &= !Code.Vars.mayChangeIn(Var, Whole) &&
                   !Body.contains(Code.Source.offsetOf(Var->getLocation()));
    return Invariant;
  });
  return Invariant;
}

/// Reads a condition as a test of a wide integer counter against a fixed bound.
std::optional<std::pair<Test, Step>>
LoopPlanner::asCounting(const Expr *Condition) const {
  SmallVector<Test, 2> Readings = {{Condition, BO_NE, nullptr}};
  if (std::optional<Binary> Op = asBinary(bare(Condition));
      Op && BinaryOperator::isComparisonOp(Op->Kind) && Op->Kind != BO_Cmp)
    Readings = {
        {Op->Left, Op->Kind, Op->Right},
        {Op->Right, BinaryOperator::reverseComparisonOp(Op->Kind), Op->Left}};
  auto IsWide = [&](QualType Type) {
    return Type->isIntegerType() && !Code.Context.isPromotableIntegerType(Type);
  };
  for (const Test &T : Readings)
    for (const Step &S : Steps)
      if (asVariable(T.Counter) == S.Var && isOnlyStepped(S) &&
          !Code.Config.typeVaries(S.Var) && IsWide(S.Var->getType()) &&
          (!T.Bound || isInvariant(T.Bound)) &&
          (!S.Amount || isInvariant(S.Amount)))
        return std::pair(T, S);
  return std::nullopt;
}

bool LoopPlanner::mayCompareUnsigned(const Test &T) const {
  return Facts.mayBeUnsigned(T.Counter) ||
         (T.Bound && Code.Config.typeVaries(T.Bound));
}

bool LoopPlanner::rises(const Test &T, const Step &S) const {
  if (T.Kind != BO_LT && T.Kind != BO_LE)
    return false;
  if (S.Kind == BO_Add)
    return !S.Amount || Facts.signOf(S.Amount) == Sign::Positive;
  if (Facts.signOf(Private.lookup(S.Var)) != Sign::Positive)
    return false;
  return (S.Kind == BO_Mul && Facts.constant(S.Amount) > 1) ||
         (S.Kind == BO_Shl && Facts.constant(S.Amount) > 0);
}

bool LoopPlanner::falls(const Test &T, const Step &S) const {
  if (S.Kind == BO_Sub) {
    bool ByOne = !S.Amount || Facts.constant(S.Amount) == 1;
    if (Facts.mayWrap(Private.lookup(S.Var)) ||
        !(ByOne || Facts.signOf(S.Amount) == Sign::Positive))
      return false;
    return mayCompareUnsigned(T) ? ByOne && T.Kind == BO_GT
                                 : T.Kind == BO_GT || T.Kind == BO_GE;
  }
  if (!(S.Kind == BO_Div && Facts.constant(S.Amount) > 1) &&
      !(S.Kind == BO_Shr && Facts.constant(S.Amount) > 0))
    return false;
  if (T.Kind == BO_GT || T.Kind == BO_GE)
    return Facts.signOf(T.Bound) >=
           (T.Kind == BO_GT ? Sign::NonNegative : Sign::Positive);
  // Shifting a negative number never gives zero.
  return T.Kind == BO_NE && (!T.Bound || Facts.constant(T.Bound) == 0) &&
         (S.Kind == BO_Div || S.Var->getType()->isUnsignedIntegerType() ||
          Facts.signOf(Private.lookup(S.Var)) != Sign::Unknown);
}

/// Whether the loop ends even with arguments for which no thread ran it before.
bool LoopPlanner::ends(const Test &T, const Step &S) const {
  return (rises(T, S) && !Facts.mayWrap(T.Bound)) || falls(T, S);
}

void LoopPlanner::planUniform() {
  constexpr int64_t FewIterations = 16;
  Plan.Kind = LoopPlan::Form::Uniform;
  Plan.IsShort = Parts.Condition && Facts.constant(Parts.Condition) == 0;
  Plan.NeedsVote = !Plan.IsShort;
  if (!Parts.Condition)
    return;
  for (const Expr *Part : operandsOf(Parts.Condition, BO_LAnd)) {
    auto Counting = asCounting(Part);
    if (!Counting || !ends(Counting->first, Counting->second))
      continue;
    const auto &[T, S] = *Counting;
    Plan.NeedsVote = false;
    if (S.Kind != BO_Add && S.Kind != BO_Sub) {
      Plan.IsShort = true;
      continue;
    }
    std::optional<int64_t> First = Facts.constant(Private[S.Var]),
                           Last = Facts.constant(T.Bound);
    Plan.IsShort |= First >= 0 && First <= FewIterations && Last >= 0 &&
                    Last <= FewIterations;
  }
}

/// Whether the text of \p E can be copied to the loop.
bool LoopPlanner::meansTheSameAnywhere(const Expr *E) const {
  bool Same = Code.Source.isWritten(E);
  forEachNode(E, [&](const Stmt *S) {
    const auto *Ref = dyn_cast<DeclRefExpr>(S);
    if (!Ref || !Ref->getDecl()->getIdentifier())
      return Same;
    const VarDecl *Var = asVariable(Ref);
    Same &= (!Var || !Var->hasLocalStorage() || Code.Vars.neverChanges(Var)) &&
            llvm::none_of(Code.Vars.mentionsOf(Ref->getDecl()->getName()),
                          [&](const Mention &M) {
                            return M.Kind == Mention::Use::Declaration &&
                                   M.Target != Ref->getDecl();
                          });
    return Same;
  });
  return Same;
}

/// Whether \p E is made of threadIdx, blockDim and constants, and so is small.
bool LoopPlanner::isOffsetInBlock(const Expr *E) const {
  bool InBlock = Facts.signOf(E) != Sign::Unknown;
  forEachNode(E, [&](const Stmt *S) {
    const auto *Part = dyn_cast<Expr>(S);
    if (std::optional<Builtin> Name = Part ? asBuiltin(Part) : std::nullopt) {
      InBlock &= Name->Name != "blockIdx" && Name->Name != "gridDim";
      return false;
    }
    if (const Expr *Definition = Part ? Facts.definitionOf(Part) : nullptr) {
      InBlock = InBlock && isOffsetInBlock(Definition);
      return false;
    }
    return InBlock;
  });
  return InBlock;
}

bool LoopPlanner::splitTerms(const Expr *Sum) {
  return llvm::all_of(operandsOf(Sum, BO_Add), [&](const Expr *Term) {
    if (!meansTheSameAnywhere(Term))
      return false;
    if (Inner.isUniform(Term)) {
      Plan.BaseTerms.push_back(Term);
      return true;
    }
    if (isOffsetInBlock(Term)) {
      Plan.OffsetTerms.push_back(Term);
      return true;
    }
    const Expr *Definition = Facts.definitionOf(Term);
    if (!Definition || Facts.signOf(Term) == Sign::Unknown)
      return false;
    // One mention is the declaration, and the other is this term.
    Plan.KeepsCounter |= Code.Vars.mentionsOf(asVariable(Term)).size() == 2;
    return splitTerms(Definition);
  });
}

bool LoopPlanner::planStrided(const Test &T, const Step &S) {
  const auto *Declaration = dyn_cast_if_present<DeclStmt>(Parts.Init);
  bool OwnsCounter = Declaration && Declaration->isSingleDecl();
  if (!(OwnsCounter || (Plan.FinalStep && isa<WhileStmt>(Loop))) ||
      Steps.size() != 1 || S.Kind != BO_Add || !rises(T, S) ||
      S.Var->getInitStyle() != VarDecl::CInit ||
      S.Var->getType()->getContainedAutoType() || !Inner.isUniform(T.Bound) ||
      (S.Amount && !Inner.isUniform(S.Amount)) ||
      !splitTerms(S.Var->getInit()) || Plan.OffsetTerms.empty())
    return false;
  // The base must compare as no greater than any thread's index.
  if (mayCompareUnsigned(T) &&
      llvm::any_of(Plan.BaseTerms, [&](const Expr *Term) {
        return Facts.mayWrap(Term) ||
               (Facts.signOf(Term) == Sign::Unknown &&
                (Code.Config.typeVaries(Term) ||
                 !bare(Term)->getType()->isUnsignedIntegerType()));
      }))
    return false;
  Plan.Kind = LoopPlan::Form::Strided;
  Plan.NeedsVote = Facts.mayWrap(T.Bound);
  return true;
}

bool LoopPlanner::planUpToBlockSize(const Test &T, const Step &S) {
  if (!isa<ForStmt>(Loop) || !rises(T, S) ||
      !llvm::is_contained(Plan.Counters, S.Var) ||
      Facts.signOf(Private[S.Var]) == Sign::Unknown ||
      Facts.signOf(T.Bound) == Sign::Unknown)
    return false;
  const Expr *Definition = Facts.definitionOf(T.Bound);
  std::optional<Builtin> Index = asBuiltin(Definition ? Definition : T.Bound);
  if (!Index || Index->Name != "threadIdx")
    return false;
  Plan.Kind = LoopPlan::Form::UpToBlockSize;
  Plan.Axis = Index->Axis;
  return true;
}

LoopPlan LoopPlanner::plan() {
  if (Parts.Init)
    readInit();
  if (Parts.Increment)
    readIncrement();
  if (!isa<ForStmt>(Loop))
    readFinalStep();

  if (Plan.SharesInit && Plan.SharesIncrement) {
    findCounters();
    if (!Parts.Condition || Inner.isUniform(Parts.Condition)) {
      planUniform();
      if (Plan.Counters.empty())
        Plan.FinalStep = nullptr;
      return Plan;
    }
    if (auto Counting = asCounting(Parts.Condition)) {
      const auto &[T, S] = *Counting;
      if (Code.Source.isWritten(T.Counter) &&
          !Code.Config.holdsReplaceable(Parts.Condition) &&
          (planStrided(T, S) || planUpToBlockSize(T, S))) {
        Plan.Counter = T.Counter;
        Plan.Bound = T.Bound;
        Plan.IsShort = true;
        return Plan;
      }
    }
  }
  if (std::exchange(Plan.FinalStep, nullptr))
    Plan.Counters.clear();
  return Plan;
}

LoopPlan planLoop(const Stmt *Loop, const Lockstep &Outer) {
  return LoopPlanner(Loop, Outer).plan();
}

} // namespace synclint::fix
