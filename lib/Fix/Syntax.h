//===- Syntax.h - Questions about the shape of the AST ----------*- C++ -*-===//

#ifndef SYNCLINT_FIX_SYNTAX_H
#define SYNCLINT_FIX_SYNTAX_H

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include <optional>

namespace synclint::fix {

/// A built-in operator, in whichever form a template's pattern has it.
template <typename Opcode> struct Operation {
  Opcode Kind;
  clang::SourceLocation Loc;
  const clang::Expr *Left;
  /// Null for a unary operator.
  const clang::Expr *Right = nullptr;
};
using Binary = Operation<clang::BinaryOperatorKind>;
using Unary = Operation<clang::UnaryOperatorKind>;

/// These two look through implicit nodes, but not through parentheses.
std::optional<Binary> asBinary(const clang::Expr *E);
std::optional<Unary> asUnary(const clang::Expr *E);

/// Strips parentheses and implicit nodes.
const clang::Expr *bare(const clang::Expr *E);
/// The operands of a chain of one operator, such as `a + b + c`.
llvm::SmallVector<const clang::Expr *>
operandsOf(const clang::Expr *E, clang::BinaryOperatorKind Kind);
const clang::VarDecl *asVariable(const clang::Expr *E);

/// An axis of threadIdx, blockIdx, blockDim or gridDim, or warpSize.
struct Builtin {
  llvm::StringRef Name, Axis;
};
std::optional<Builtin> asBuiltin(const clang::Expr *E);

/// Visits \p S and all that it holds, parents first, but not the insides of a
/// node for which \p Visit returns false.
void forEachNode(const clang::Stmt *S,
                 llvm::function_ref<bool(const clang::Stmt *)> Visit);

/// Strips `#pragma unroll`, `[[likely]]` and their like.
const clang::Stmt *withoutAttributes(const clang::Stmt *S);
bool isJump(const clang::Stmt *S);

/// The parts that the four kinds of loop have in common. Only Body is sure to
/// be there.
struct LoopParts {
  const clang::Stmt *Init = nullptr;
  const clang::Expr *Condition = nullptr;
  const clang::Expr *Increment = nullptr;
  const clang::Stmt *Body = nullptr;
};
std::optional<LoopParts> asLoop(const clang::Stmt *S);
bool declaresInCondition(const clang::Stmt *Loop);

/// A statement that another one controls, and the token that it follows.
struct Substatement {
  const clang::Stmt *Body;
  clang::SourceLocation After;
};
/// The arms of an `if`, or the body of a loop, switch or case label.
llvm::SmallVector<Substatement, 2> substatementsOf(const clang::Stmt *S);

} // namespace synclint::fix

#endif
