//===- Solver.cpp - Asks Z3 what the normal form left open ----------------===//
//
// The theory is that of integers and not of bit vectors, in which Z3 cannot
// divide by a variable in useful time. Products of variables are first taken as
// unknowns, which is fast and settles most questions.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Solver.h"
#include "Analysis/Sampling.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"
#include <z3++.h>

namespace synclint {

/// In Z3's own units of work.
static constexpr unsigned LinearLimit = 400'000, NonlinearLimit = 60'000;
/// In questions. One that reaches its limit counts as many.
static constexpr unsigned KernelBudget = 2000, CostOfUnknown = 100;
static constexpr size_t FewAtoms = 2000;
/// Larger questions about products take long and stay open.
static constexpr size_t MaxNonlinearAtoms = 450;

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
  llvm::DenseMap<const Atom *, z3::expr> Atoms;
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
  if (const auto Found = Atoms.find(&A); Found != Atoms.end())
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
  if (Divisor->Range.Low <= 0 || Divisor->Monomials.size() != 1 ||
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
  Promises.push_back(Rest >= 0 && Rest < Arguments[1]);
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
        unknown(A.Op == Atom::Symbol ? A.Name : "quotient", Arguments);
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
      Result = Checked == z3::sat ? Answer::Possible : Answer::Impossible;
  }
  Budget -= std::min(Budget, Result == Answer::Unknown ? CostOfUnknown : 1);
  return Result;
}

static void collectAtoms(Term T, llvm::DenseSet<const Atom *> &Out) {
  for (const Monomial &M : T->Monomials)
    for (const Atom *Factor : M.Factors)
      if (Out.insert(Factor).second) {
        for (const Term Argument : Factor->Arguments)
          collectAtoms(Argument, Out);
        if (Factor->Below)
          collectAtoms(Factor->Below, Out);
      }
}

/// Uses the equations among the conjuncts to remove variables, which lets the
/// normal form see that n % b == 0 makes n a multiple of b. The result is
/// implied by the formula, but may be weaker.
static Term eliminateVariables(TermPool &Terms, Term Formula) {
  constexpr unsigned MaxRounds = 8;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    llvm::DenseMap<const Atom *, Term> Replacements;
    for (const Term Conjunct : TermPool::conjuncts(Formula)) {
      const Atom *Equation = Conjunct->soleAtom();
      if (!Replacements.empty() || !Equation || Equation->Op != Atom::IsZero ||
          Conjunct->constantPart() != 0 || Conjunct->has(PerThread))
        continue;
      const Term Zero = Equation->Arguments.front();
      for (const Monomial &M : Zero->Monomials) {
        if (M.Factors.size() != 1 ||
            (M.Coefficient != 1 && M.Coefficient != -1) ||
            M.Factors.front()->Op != Atom::Symbol ||
            M.Factors.front()->Range.Low > 0)
          continue;
        const Atom *Variable = M.Factors.front();
        Term Value = Terms.subtract(Terms.ofAtom(*Variable),
                                    Terms.multiply(Zero, M.Coefficient));
        // Atoms that hold the variable become variables themselves.
        bool Solvable = true;
        for (const Monomial &Other : Value->Monomials)
          for (const Atom *Factor : Other.Factors) {
            llvm::DenseSet<const Atom *> Inside;
            collectAtoms(Terms.ofAtom(*Factor), Inside);
            Solvable &= Factor != Variable;
            if (Inside.contains(Variable))
              Replacements[Factor] =
                  Terms.symbol("part" + llvm::Twine(Factor->Id), Factor->Range);
          }
        if (Solvable) {
          Value = Terms.replace(Value, Replacements);
          Replacements[Variable] = Value;
          break;
        }
        Replacements.clear();
      }
    }
    if (Replacements.empty())
      break;
    Formula = Terms.replace(Formula, Replacements);
  }
  return Formula;
}

static bool hasFewValues(const Atom &A) {
  return A.Range.High - A.Range.Low <= 2;
}

/// The innermost count of wrap-arounds that all threads share, as in a
/// conversion between int and unsigned. Those with few values come first.
static const Atom *findWrap(Term Formula) {
  const auto Rank = [](const Atom *A) {
    return std::pair(!hasFewValues(*A), A->Id);
  };
  llvm::DenseSet<const Atom *> Atoms;
  collectAtoms(Formula, Atoms);
  const Atom *Found = nullptr;
  for (const Atom *A : Atoms)
    if (A->Op == Atom::Quotient && !(A->Traits & PerThread) &&
        (A->Arguments[1]->constant() >= Wide{1} << 24) &&
        (!Found || Rank(A) < Rank(Found)))
      Found = A;
  return Found;
}

/// A choice that keeps an equation from being solved, as in
/// `blockDim.x == min(n, 1024)`.
static const Atom *findChoice(Term Formula) {
  for (const Term Conjunct : TermPool::conjuncts(Formula)) {
    const Atom *Equation = Conjunct->soleAtom();
    if (!Equation || Equation->Op != Atom::IsZero ||
        Conjunct->constantPart() != 0 || Conjunct->has(PerThread))
      continue;
    const auto &Parts = Equation->Arguments.front()->Monomials;
    const auto Has =
        [&](llvm::function_ref<bool(const Atom &)> Test) -> const Atom * {
      for (const Monomial &M : Parts)
        if (M.Factors.size() == 1 && Test(*M.Factors.front()))
          return M.Factors.front();
      return nullptr;
    };
    if (Has([](const Atom &A) {
          return A.Op == Atom::Symbol && A.Range.High <= 1024;
        }))
      if (const Atom *Choice =
              Has([](const Atom &A) { return A.Op == Atom::IfThenElse; }))
        return Choice;
  }
  return nullptr;
}

/// Formulas of which \p Formula implies one. None if it cannot be split.
static llvm::SmallVector<Term, 3> splitIntoCases(TermPool &Terms,
                                                 Term Formula) {
  llvm::SmallVector<Term, 3> Cases;
  const auto Add = [&](const Atom *Split, Term Value, Term When) {
    llvm::DenseMap<const Atom *, Term> Case = {{Split, Value}};
    Cases.push_back(Terms.all({Terms.replace(Formula, Case), When}));
  };
  if (const Atom *Choice = findChoice(Formula)) {
    Add(Choice, Choice->Arguments[1], Choice->Arguments[0]);
    Add(Choice, Choice->Arguments[2], Terms.negate(Choice->Arguments[0]));
  } else if (const Atom *Wrap = findWrap(Formula)) {
    const Interval Counts = hasFewValues(*Wrap) ? Wrap->Range : Interval{0, 0};
    for (Wide Count = Counts.Low; Count <= Counts.High; ++Count) {
      const Term Rest = Terms.subtract(
          Wrap->Arguments[0], Terms.multiply(Wrap->Arguments[1], Count));
      Add(Wrap, Terms.constant(Count),
          Terms.all(
              {Terms.nonNegative(Rest), Terms.less(Rest, Wrap->Arguments[1])}));
    }
    if (!hasFewValues(*Wrap))
      Cases.push_back(Terms.all(
          {Formula, Terms.negate(Terms.isZero(Terms.ofAtom(*Wrap)))}));
  }
  return Cases;
}

/// Takes apart what hides a common factor from the normal form.
bool Solver::refutesByCases(TermPool &Terms, Term Formula, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  const Term Simpler = eliminateVariables(Terms, Formula);
  if (Simpler->isFalse() ||
      ((Depth > 0 || Simpler != Formula) && !Simpler->isTrue() &&
       ask(Simpler, /*Linear=*/true) == Answer::Impossible))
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
    return Answer::Impossible;
  if (holdsOnSample(Formula))
    return Answer::Possible;
  const Answer Roughly = ask(Formula, /*Linear=*/true);
  if (Roughly != Answer::Possible || !Formula->has(Nonlinear))
    return Roughly;
  llvm::DenseSet<const Atom *> Atoms;
  collectAtoms(Formula, Atoms);
  if (Atoms.size() > MaxNonlinearAtoms)
    return Answer::Unknown;
  return refutesByCases(Terms, Formula, 0) ? Answer::Impossible
                                           : ask(Formula, /*Linear=*/false);
}

/// The facts that share a variable with the goal, directly or through others.
static llvm::SmallVector<Term> relevantFacts(Term Goal,
                                             llvm::ArrayRef<Term> Facts) {
  llvm::DenseSet<const Atom *> Mentioned;
  collectAtoms(Goal, Mentioned);
  std::vector<std::pair<Term, llvm::DenseSet<const Atom *>>> Others;
  for (const Term Fact : Facts)
    for (const Term Part : TermPool::conjuncts(Fact))
      collectAtoms(
          Part,
          Others.emplace_back(Part, llvm::DenseSet<const Atom *>()).second);

  llvm::SmallVector<Term> Relevant;
  for (size_t Before = SIZE_MAX; Before != Relevant.size();) {
    Before = Relevant.size();
    for (auto &[Fact, Atoms] : Others)
      if (llvm::any_of(Atoms,
                       [&](const Atom *A) { return Mentioned.contains(A); })) {
        Relevant.push_back(Fact);
        Mentioned.insert_range(std::exchange(Atoms, {}));
      }
  }
  return Relevant;
}

bool Solver::refutes(TermPool &Terms, Term Goal, llvm::ArrayRef<Term> Facts) {
  if (Goal->constant())
    return Goal->isFalse();
  const Term Known = Terms.all(relevantFacts(Goal, Facts));
  if (check(Terms, Terms.all({Goal, Known})) != Answer::Impossible)
    return false;
  return holdsOnSample(Known) ||
         ask(Known, /*Linear=*/true) != Answer::Impossible ||
         check(Terms, Goal) == Answer::Impossible;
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

  std::optional<z3::model> Model;
  const auto Try = [&](const z3::expr &Wish) {
    if (Model && Model->eval(Wish, true).is_true()) {
      Instance.add(Wish);
      return true;
    }
    Instance.push();
    Instance.add(Wish);
    const z3::check_result Checked =
        Budget == 0 ? z3::unknown : Instance.check();
    Budget -= std::min(Budget, Checked == z3::unknown ? CostOfUnknown / 10 : 1);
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
