//===- TermTest.cpp - The normal form of terms ----------------------------===//

#include "Analysis/Solver/Solver.h"
#include <gtest/gtest.h>

using namespace synclint;

namespace {

struct TermTest : testing::Test {
  Term variable(int64_t Number, Interval Range) {
    return Terms.symbol({SymbolKey::Argument, Owner::Everyone, {Number}},
                        Range);
  }

  TermPool Terms;
  Term A = variable(0, {-100, 100}), Size = variable(1, {1, 1024});
  Term Lane = Terms.index({SymbolKey::Lane, Owner::FirstThread},
                          Terms.constant(32), PerThread);
};

TEST_F(TermTest, EqualPolynomialsAreOnePointer) {
  EXPECT_EQ(Terms.multiply(Terms.add(A, Size), Terms.subtract(A, Size)),
            Terms.subtract(Terms.multiply(A, A), Terms.multiply(Size, Size)));
  EXPECT_TRUE(Terms.subtract(A, A)->isFalse());
}

TEST_F(TermTest, KeysTellSymbolsApart) {
  EXPECT_EQ(A, variable(0, {-100, 100}));
  EXPECT_NE(Lane, Terms.index({SymbolKey::Lane, Owner::SecondThread},
                              Terms.constant(32)));
  EXPECT_NE(Terms.symbol({SymbolKey::Memory, {}, {1, 23}}, {}),
            Terms.symbol({SymbolKey::Memory, {}, {12, 3}}, {}));
}

TEST_F(TermTest, DivisionTakesOutTheLane) {
  const Term Thread = Terms.add(Terms.multiply(A, 32), Lane);
  EXPECT_EQ(Terms.divide(Thread, 32), A);
  EXPECT_EQ(Terms.modulo(Thread, 32), Lane);
  EXPECT_FALSE(Terms.divide(Thread, 64)->has(PerThread));
  EXPECT_TRUE(Terms.divide(Thread, 16)->has(PerThread));
  EXPECT_FALSE(Terms.less(Thread, Terms.constant(64))->has(PerThread));
  EXPECT_TRUE(Terms.less(Thread, Terms.constant(65))->has(PerThread));
}

TEST_F(TermTest, DividesByAVariableBound) {
  const Term Index = Terms.index({SymbolKey::Row}, Size);
  EXPECT_EQ(Terms.divide(Terms.add(Terms.multiply(A, Size), Index), Size), A);
  EXPECT_TRUE(Terms.less(Index, Size)->isTrue());
}

TEST_F(TermTest, DivisionRoundsDown) {
  EXPECT_TRUE(Terms.divide(Terms.constant(-7), 2)->constant() == -4);
}

TEST_F(TermTest, OppositesCancel) {
  const Term Low = Terms.less(A, Size);
  EXPECT_EQ(Terms.negate(Low), Terms.atMost(Size, A));
  EXPECT_TRUE(Terms.all({Low, Terms.negate(Low)})->isFalse());
}

TEST_F(TermTest, SolverGivesThreeAnswers) {
  using enum Solver::Answer;
  const Term Goal = Terms.less(Size, A),
             Small = Terms.less(A, Terms.constant(1));
  Solver Smt;
  EXPECT_EQ(Smt.solve(Terms, Goal, Small), Unknown) << "it has no budget yet";
  Smt.renewBudget();
  EXPECT_EQ(Smt.solve(Terms, Goal, Small), Unsatisfiable);
  EXPECT_EQ(Smt.solve(Terms, Goal, {}), Satisfiable);
}

} // namespace
