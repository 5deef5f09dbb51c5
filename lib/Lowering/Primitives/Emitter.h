//===- Emitter.h - What primitives need of the lowering of C++ --*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_PRIMITIVES_EMITTER_H
#define SYNCLINT_LOWERING_PRIMITIVES_EMITTER_H

#include "IR/Builder.h"
#include "Lowering/AST/Names.h"
#include "Lowering/AST/TypeLayout.h"
#include "clang/AST/ExprCXX.h"

namespace synclint {

struct Operand {
  /// A value, or the address of one.
  Instruction *V = nullptr;
  bool IsAddress = false;
  /// The type at that address.
  Type Ty;
  llvm::StringRef Name;
  bool IsVolatile = false;
  /// It is some unknown part of what is at the address, as a bit-field is.
  bool IsPart = false;
  /// What a comment says of the variable, and where that is declared.
  std::optional<Scope> Assumed;
  clang::SourceLocation AssumedAt;

  static Operand ofValue(Instruction *V) { return {V, false, V->Ty}; }
  static Operand ofAddress(Instruction *V, Type Ty) { return {V, true, Ty}; }
};

/// A call, whichever of C++'s forms it was written in.
struct CallSite {
  const clang::Expr *Written = nullptr;
  /// Null if the call is indirect, or dependent and not resolved.
  const clang::FunctionDecl *Callee = nullptr;
  llvm::StringRef Name;
  /// The object of a method, or a pointer to it.
  const clang::Expr *Receiver = nullptr;
  clang::QualType ReceiverType;
  llvm::SmallVector<const clang::Expr *, 4> Arguments;
  clang::QualType ResultType;
  bool ReturnsReference = false;
  /// Where an aggregate result goes.
  Instruction *Destination = nullptr;

  /// The argument with the letter \p Role in \p Row, or null.
  const clang::Expr *argument(const Primitive &Row, char Role) const {
    const auto *Found = findOperand<const clang::Expr *>(Row, Role, Arguments);
    return Found ? *Found : nullptr;
  }
};

/// Lowers the operands of a primitive, and places its result.
class Emitter {
public:
  virtual Operand lower(const clang::Expr *E) = 0;
  virtual Instruction *value(const clang::Expr *E) = 0;
  Instruction *value(const clang::Expr *E, Type Ty) {
    return B.convert(value(E), Ty);
  }
  Instruction *address(const clang::Expr *E) { return materialize(lower(E)); }
  /// Null unless \p E is a constant expression.
  virtual Instruction *tryConstant(const clang::Expr *E) = 0;
  virtual void branchOn(const clang::Expr *Condition, Block *Then, Block *Else,
                        Flag Flags = Flag::None) = 0;

  virtual Operand place(Instruction *Address, clang::QualType Ty,
                        llvm::StringRef Name = {}) = 0;
  virtual Operand dereference(const clang::Expr *Pointer,
                              clang::QualType Ty) = 0;
  virtual Operand builtinVector(Register Base) = 0;
  virtual Instruction *load(const Operand &From) = 0;
  virtual void store(const Operand &To, Instruction *V) = 0;
  virtual void copy(Instruction *To, const Operand &From, clang::QualType Ty,
                    llvm::StringRef Name = {}) = 0;
  /// The address of \p From, which is put in a temporary if it has none.
  virtual Instruction *materialize(const Operand &From) = 0;

  /// Makes \p V the result of the call, whatever its type.
  virtual Operand fillResult(const CallSite &Site, Instruction *V) = 0;
  /// The results are some function of the arguments, and of \p Extra.
  virtual Operand callWithoutBody(const CallSite &Site, llvm::StringRef Name,
                                  Instruction *Extra = nullptr,
                                  Flag Flags = Flag::None) = 0;
  virtual Operand callLaunchApi(const CallSite &Site, Yields Kind) = 0;
  virtual llvm::SmallVector<Instruction *>
  lowerArguments(const CallSite &Site, const clang::FunctionDecl *To) = 0;
  virtual Instruction *invoke(const clang::FunctionDecl &Callee,
                              llvm::ArrayRef<Instruction *> Arguments,
                              Instruction *Destination = nullptr) = 0;

  virtual const Function &functionFor(const clang::FunctionDecl &D) = 0;
  virtual const clang::FunctionDecl &
  definitionOf(const clang::FunctionDecl &D) = 0;
  /// Copies a string into storage that lives as long as the IR.
  virtual llvm::StringRef save(const llvm::Twine &Text) = 0;

  clang::ASTContext &Context;
  TypeLayout &Types;
  Builder B;
  const unsigned WarpSize;
  const bool IsHost;

protected:
  Emitter(clang::ASTContext &Context, TypeLayout &Types, Body &Code,
          unsigned WarpSize, bool IsHost)
      : Context(Context), Types(Types), B(Code), WarpSize(WarpSize),
        IsHost(IsHost) {}
  ~Emitter() = default;
};

} // namespace synclint

#endif
