//===- Solver.cpp - Asks Z3 what the normal form left open ----------------===//
//
// The theory is that of integers and not of bit vectors, in which Z3 cannot
// divide by a variable in useful time. Products of variables are first taken as
// unknowns, which is fast and settles most questions.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Solver/Solver.h"
#include "Analysis/Solver/Formulas.h"
#include "Analysis/Solver/Sampling.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <z3++.h>

namespace synclint {

/// In Z3's own units of work.
static constexpr unsigned LinearLimit = 400'000, NonlinearLimit = 60'000;
/// In questions. One that reaches its limit counts as many.
static constexpr unsigned KernelBudget = 2000, AsideBudget = 250,
                          CostOfUnknown = 100;
static constexpr size_t FewAtoms = 2000, PatienceInAtoms = 600;
/// Larger questions about products take long and stay open.
static constexpr size_t MaxNonlinearAtoms = 450;
static constexpr size_t AtomsOfSmallFact = 12;

struct Solver::State {
  z3::context Context;
  /// Z3 interns its expressions, so the instantiations of a template mostly ask
  /// the very same questions. The expression keeps its id from being reused.
  llvm::DenseMap<unsigned, std::pair<z3::expr, Answer>> Answers;
};

/// Translates terms, and gathers what their atoms promise.
class Solver::Session {
public:
  Session(z3::context &Context, bool Linear)
      : Context(Context), Linear(Linear), Promises(Context) {}

  z3::expr truth(Term T);
  z3::expr integer(Term T);
  /// Covers all that has been translated so far.
  z3::expr promises() { return z3::mk_and(Promises); }
  z3::expr number(Wide Value);
  size_t atomCount() const { return Atoms.size(); }

private:
  z3::expr atom(const Atom &A);
  z3::expr build(const Atom &A);
  z3::expr unknown(const std::string &Name, const z3::expr_vector &Arguments);
  void bound(const z3::expr &E, const Interval &Range);
  void boundRemainder(const Atom &Quotient, const z3::expr &Value,
                      const z3::expr_vector &Arguments);

  z3::context &Context;
  bool Linear;
  z3::expr_vector Promises;
  /// Z3 reuses ids in the order that they are freed, and its search depends on
  /// them, so that order must not follow addresses.
  llvm::MapVector<const Atom *, z3::expr> Atoms;
};

z3::expr Solver::Session::number(Wide Value) {
  if (Value == static_cast<int64_t>(Value))
    return Context.int_val(static_cast<int64_t>(Value));
  const llvm::APInt Big(
      128, {static_cast<uint64_t>(Value), static_cast<uint64_t>(Value >> 64)});
  return Context.int_val(llvm::toString(Big, 10, /*Signed=*/true).c_str());
}

void Solver::Session::bound(const z3::expr &E, const Interval &Range) {
  if (Range.Low > -Infinity)
    Promises.push_back(E >= number(Range.Low));
  if (Range.High < Infinity)
    Promises.push_back(E <= number(Range.High));
}

z3::expr Solver::Session::unknown(const std::string &Name,
                                  const z3::expr_vector &Arguments) {
  z3::sort_vector Domain(Context);
  for (unsigned I = 0; I < Arguments.size(); ++I)
    Domain.push_back(Context.int_sort());
  return Context.function(Name.c_str(), Domain, Context.int_sort())(Arguments);
}

z3::expr Solver::Session::truth(Term T) {
  if (const auto Constant = T->constant())
    return Context.bool_val(*Constant != 0);
  const Atom *Sole = T->soleAtom();
  if (!Sole || !Sole->isTruth())
    return integer(T) != 0;
  return T->constantPart() == 0 ? atom(*Sole) : !atom(*Sole);
}

z3::expr Solver::Session::integer(Term T) {
  z3::expr_vector Sum(Context);
  for (const Monomial &M : T->Monomials) {
    if (M.Factors.empty()) {
      Sum.push_back(number(M.Coefficient));
      continue;
    }
    z3::expr_vector Factors(Context);
    for (const Atom *Factor : M.Factors)
      Factors.push_back(Factor->isTruth()
                            ? z3::ite(atom(*Factor), number(1), number(0))
                            : atom(*Factor));
    z3::expr Product = Factors[0];
    if (Factors.size() > 1) {
      for (int I = 1; I < static_cast<int>(Factors.size()); ++I)
        Product = Product * Factors[I];
      if (Linear)
        Product = unknown("product", Factors);
      bound(Product, M.range());
    }
    Sum.push_back(M.Coefficient == 1 ? Product
                                     : number(M.Coefficient) * Product);
  }
  return Sum.empty() ? number(0) : Sum.size() == 1 ? Sum[0] : z3::sum(Sum);
}

z3::expr Solver::Session::atom(const Atom &A) {
  if (const auto *Found = Atoms.find(&A); Found != Atoms.end())
    return Found->second;
  const z3::expr Built = build(A);
  return Atoms.try_emplace(&A, Built).first->second;
}

/// Division of such a sum sends Z3 after ever larger numbers, and shows
/// nothing.
static bool isHash(Term Sum) {
  return llvm::any_of(Sum->Monomials, [](const Monomial &M) {
    const Wide Odd = M.Coefficient / (M.Coefficient & -M.Coefficient);
    return !M.Factors.empty() && (Odd > 1 << 14 || Odd < -(1 << 14));
  });
}

/// a / b * b is within b of a, even where products are unknowns.
void Solver::Session::boundRemainder(const Atom &Quotient,
                                     const z3::expr &Value,
                                     const z3::expr_vector &Arguments) {
  const Term Divisor = Quotient.Arguments[1];
  if (Divisor->Monomials.size() != 1 ||
      Divisor->Monomials.front().Factors.size() != 1)
    return;
  const Monomial &Only = Divisor->Monomials.front();
  // The divisor is the older atom, so it is the product's first factor.
  z3::expr_vector Factors(Context);
  Factors.push_back(atom(*Only.Factors.front()));
  Factors.push_back(Value);
  if (!Factors[0].is_int())
    return;
  const z3::expr Rest =
      Arguments[0] - number(Only.Coefficient) * unknown("product", Factors);
  const z3::expr Within = Rest >= 0 && Rest < Arguments[1];
  Promises.push_back(
      Divisor->Range.Low > 0 ? Within : z3::implies(Arguments[1] > 0, Within));
}

/// Z3 tells its functions apart by name.
static std::string spell(const SymbolKey &Key) {
  return llvm::formatv(
      "{0} {1} ({2}) {3}", unsigned(Key.What), unsigned(Key.Of),
      llvm::make_range(Key.Details.begin(), Key.Details.end()), Key.Text);
}

z3::expr Solver::Session::build(const Atom &A) {
  z3::expr_vector Arguments(Context);
  for (const auto &[Index, Argument] : llvm::enumerate(A.Arguments))
    Arguments.push_back(A.Op == Atom::All ||
                                (A.Op == Atom::IfThenElse && Index == 0)
                            ? truth(Argument)
                            : integer(Argument));
  switch (A.Op) {
  case Atom::All:
    return z3::mk_and(Arguments);
  case Atom::NonNegative:
    return Arguments[0] >= 0;
  case Atom::IsZero:
    return Arguments[0] == 0;
  case Atom::IfThenElse:
    return z3::ite(Arguments[0], Arguments[1], Arguments[2]);
  case Atom::Quotient:
    if (A.Arguments[1]->constant() && !isHash(A.Arguments[0]))
      return Arguments[0] / Arguments[1];
    if (!Linear && !A.Arguments[1]->constant())
      return z3::ite(Arguments[1] > 0, Arguments[0] / Arguments[1], number(0));
    [[fallthrough]];
  case Atom::Symbol: {
    const z3::expr Value =
        unknown(A.Op == Atom::Symbol ? spell(A.Key) : "quotient", Arguments);
    bound(Value, A.Range);
    if (A.Op == Atom::Quotient)
      boundRemainder(A, Value, Arguments);
    if (A.Below)
      Promises.push_back(Value < integer(A.Below));
    return Value;
  }
  }
  llvm_unreachable("covered switch");
}

Solver::Solver() = default;
Solver::~Solver() = default;

void Solver::renewBudget() { Budget = KernelBudget; }

Solver::Aside::Aside(Solver &Smt)
    : Budget(Smt.Budget, AsideBudget), AtomsAsked(Smt.AtomsAsked) {}

bool Solver::isFresh() const { return AtomsAsked < FewAtoms; }

static z3::solver makeSolver(z3::context &Context, unsigned Limit) {
  z3::solver Fresh(Context, z3::solver::simple());
  z3::params Settings(Context);
  Settings.set("rlimit", Limit);
  Settings.set("ctrl_c", false);
  // The newer solver for arithmetic has loops that the limit does not count.
  Settings.set("arith.solver", 2U);
  Fresh.set(Settings);
  return Fresh;
}

Solver::Answer Solver::ask(Term Formula, bool Linear) {
  if (Budget == 0)
    return Answer::Unknown;
  if (!Z3)
    Z3 = std::make_unique<State>();
  Session Translation(Z3->Context, Linear);
  z3::expr Question = Translation.truth(Formula);
  Question = Question && Translation.promises();
  const auto [Entry, IsNew] =
      Z3->Answers.try_emplace(Question.id(), Question, Answer::Unknown);
  Answer &Result = Entry->second.second;
  if (IsNew) {
    AtomsAsked += Translation.atomCount();
    z3::solver Instance =
        makeSolver(Z3->Context, Linear ? LinearLimit : NonlinearLimit);
    Instance.add(Question);
    if (const z3::check_result Checked = Instance.check();
        Checked != z3::unknown)
      Result = Checked == z3::sat ? Answer::Satisfiable : Answer::Unsatisfiable;
  }
  Budget -= std::min(Budget, Result == Answer::Unknown ? CostOfUnknown : 1);
  return Result;
}

/// Takes apart what hides a common factor from the normal form.
bool Solver::refutesByCases(TermPool &Terms, Term Formula, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  const Term Simpler = eliminateVariables(Terms, Formula);
  if (Simpler->isFalse() ||
      ((Depth > 0 || Simpler != Formula) && !Simpler->isTrue() &&
       ask(Simpler, /*Linear=*/true) == Answer::Unsatisfiable))
    return true;
  if (Depth == MaxDepth)
    return false;
  const auto Cases = splitIntoCases(Terms, Formula);
  return !Cases.empty() && llvm::all_of(Cases, [&](Term Case) {
    return refutesByCases(Terms, Case, Depth + 1);
  });
}

Solver::Answer Solver::check(TermPool &Terms, Term Formula) {
  if (Formula->isFalse())
    return Answer::Unsatisfiable;
  if (holdsOnSample(Formula))
    return Answer::Satisfiable;
  const Answer Roughly = ask(Formula, /*Linear=*/true);
  if (Roughly != Answer::Satisfiable || !Formula->has(Nonlinear))
    return Roughly;
  llvm::DenseSet<const Atom *> Atoms;
  collectAtoms(Formula, Atoms);
  if (Atoms.size() > MaxNonlinearAtoms)
    return Answer::Unknown;
  return refutesByCases(Terms, Formula, 0) ? Answer::Unsatisfiable
                                           : ask(Formula, /*Linear=*/false);
}

Solver::Answer Solver::solve(TermPool &Terms, Term Goal,
                             llvm::ArrayRef<Term> Facts) {
  if (Goal->constant())
    return Goal->isFalse() ? Answer::Unsatisfiable : Answer::Satisfiable;
  const Term Given = Terms.all(relevantFacts(Goal, Facts));
  const auto MayHold = [&](Term Premise) {
    return holdsOnSample(Premise) ||
           ask(Premise, /*Linear=*/true) != Answer::Unsatisfiable;
  };
  const Answer WithFacts = check(Terms, Terms.all({Goal, Given}));
  if (WithFacts == Answer::Satisfiable ||
      (WithFacts == Answer::Unsatisfiable && MayHold(Given)))
    return WithFacts;
  // A template's assertions about its tiles can bury those about its threads.
  if (WithFacts == Answer::Unknown) {
    llvm::SmallVector<Term> Small = TermPool::conjuncts(Given);
    llvm::erase_if(Small, [](Term Fact) {
      llvm::DenseSet<const Atom *> Atoms;
      collectAtoms(Fact, Atoms);
      return Atoms.size() > AtomsOfSmallFact || Fact->has(Nonlinear);
    });
    if (const Term Few = Terms.all(relevantFacts(Goal, Small));
        Few != Given && !Few->isTrue() &&
        check(Terms, Terms.all({Goal, Few})) == Answer::Unsatisfiable &&
        MayHold(Few))
      return Answer::Unsatisfiable;
  }
  // The facts contradict each other, or may be what made it too hard, as the
  // size of the grid can. The proof may not need them.
  return !Given->isTrue() && check(Terms, Goal) == Answer::Unsatisfiable
             ? Answer::Unsatisfiable
             : Answer::Unknown;
}

std::optional<std::vector<Wide>> Solver::findCase(Term Goal,
                                                  llvm::ArrayRef<Term> Wanted) {
  if (Budget == 0)
    return std::nullopt;
  if (!Z3)
    Z3 = std::make_unique<State>();
  Session Translation(Z3->Context, /*Linear=*/false);
  z3::expr_vector Values(Z3->Context);
  for (const Term T : Wanted)
    Values.push_back(Translation.integer(T));
  z3::solver Instance = makeSolver(Z3->Context, NonlinearLimit);
  Instance.add(Translation.truth(Goal));
  Instance.add(Translation.promises());

  // Each try that fails costs more the larger the question is.
  size_t Patience = PatienceInAtoms / (Translation.atomCount() + 1) + 1;
  std::optional<z3::model> Model;
  const auto Try = [&](const z3::expr &Wish) {
    if (Model && Model->eval(Wish, true).is_true()) {
      Instance.add(Wish);
      return true;
    }
    if (Budget == 0 || Patience == 0)
      return false;
    Instance.push();
    Instance.add(Wish);
    const z3::check_result Checked = Instance.check();
    Budget -= std::min(Budget, Checked == z3::unknown ? CostOfUnknown / 10 : 1);
    Patience -= Checked == z3::unknown;
    if (Checked == z3::sat)
      Model = Instance.get_model();
    else
      Instance.pop();
    return Checked == z3::sat;
  };
  // A nonlinear question that is too hard may become easy with small values.
  if (!Try(Z3->Context.bool_val(true)) && !Goal->has(Nonlinear))
    return std::nullopt;
  for (const auto &[Index, T] : llvm::enumerate(Wanted)) {
    const z3::expr Value = Values[static_cast<int>(Index)];
    const Wide Least = std::max<Wide>(T->Range.Low, 0);
    for (const Wide Slack : {0, 1, 2, 32, 1024, 1 << 20})
      if (T->constant() || Try(Value >= Translation.number(Least) &&
                               Value <= Translation.number(Least + Slack)))
        break;
  }
  if (!Model)
    return std::nullopt;

  std::vector<Wide> Found;
  for (const z3::expr &Value : Values) {
    std::string Digits;
    if (!Model->eval(Value, true).is_numeral(Digits) || Digits.size() > 30)
      return std::nullopt;
    const llvm::APInt Big(128, Digits, 10);
    Found.push_back(Wide{Big.ashr(64).getSExtValue()} * (Wide{1} << 64) +
                    Big.extractBitsAsZExtValue(64, 0));
  }
  return Found;
}

} // namespace synclint
