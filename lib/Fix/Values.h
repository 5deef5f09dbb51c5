//===- Values.h - What is evident about expressions -------------*- C++ -*-===//

#ifndef SYNCLINT_FIX_VALUES_H
#define SYNCLINT_FIX_VALUES_H

#include "Fix/Configurations.h"
#include "Fix/Variables.h"

namespace synclint::fix {

/// Facts that hold in every thread, also in one that the original code would
/// not have let get this far. So they rest on no path condition and no launch,
/// and on nothing that another configuration changes.
class Values {
public:
  enum class Sign : uint8_t { Unknown, NonNegative, Positive };

  Values(const clang::ASTContext &Context, const Variables &Vars,
         const Configurations &Config)
      : Context(Context), Vars(Vars), Config(Config) {}

  /// Whether evaluating \p E can neither fault nor have an effect: it is
  /// arithmetic on initialised locals, with no divisor that could be zero.
  bool isHarmless(const clang::Expr *E) const;
  /// Whether running the declaration of \p Var is harmless.
  bool isHarmless(const clang::VarDecl *Var) const;

  /// Whether creating, copying and dropping \p Var runs no user code. The
  /// parameters of a template with no instantiation are taken to be such types.
  bool isPlain(const clang::VarDecl *Var) const;
  bool isPlain(clang::QualType Type) const;
  /// Whether the initialiser of \p Var may call a constructor that a template's
  /// pattern does not show.
  bool mayCallUnresolvedConstructor(const clang::VarDecl *Var) const;
  bool hasDestructor(const clang::VarDecl *Var) const;
  /// Whether \p Op is a comparison that another operator negates.
  bool hasOpposite(const Binary &Op) const;
  bool mayBeUnsigned(const clang::Expr *E) const;

  std::optional<int64_t> constant(const clang::Expr *E) const;
  Sign signOf(const clang::Expr *E) const;
  /// Whether \p E may come from an unsigned subtraction that went below zero.
  bool mayWrap(const clang::Expr *E) const;
  /// The initialiser of the variable that \p E names, if that never changes.
  const clang::Expr *definitionOf(const clang::Expr *E) const;

private:
  bool isInert(clang::QualType Type) const;
  bool isHarmlessAddress(const clang::Expr *E) const;
  bool isHarmlessRead(const clang::DeclRefExpr *Ref) const;
  bool isHarmlessCall(const clang::CallExpr *Call) const;
  bool isHarmlessConstruction(const clang::CXXConstructExpr *Construct) const;
  bool isHarmlessLambda(const clang::LambdaExpr *Lambda) const;
  bool areOperandsHarmless(const clang::Expr *E) const;
  Sign computeSign(const clang::Expr *E) const;

  const clang::ASTContext &Context;
  const Variables &Vars;
  const Configurations &Config;
  mutable llvm::DenseMap<const clang::Expr *, Sign> Signs;
  mutable llvm::DenseMap<const clang::FunctionDecl *, bool> HarmlessCallees;
};

} // namespace synclint::fix

#endif
