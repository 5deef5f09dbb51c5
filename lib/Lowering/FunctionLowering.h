//===- FunctionLowering.h - One function from AST to IR ---------*- C++ -*-===//
//
// Walks the AST directly, as CodeGen does, but accepts dependent and broken
// code. Such code lacks implicit conversions and has unreliable value
// categories, so each expression yields an Operand, which says whether it is a
// value or a place, and each use takes from it what it needs.
//
// The methods are spread over the Lower*.cpp files by subject.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_LOWERING_FUNCTIONLOWERING_H
#define SYNCLINT_LOWERING_FUNCTIONLOWERING_H

#include "Lowering/ASTModule.h"
#include "Lowering/Primitives/Primitives.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace synclint {

class FunctionLowering final : Emitter {
public:
  FunctionLowering(ASTModule &Mod, Function &Lowered);
  void run();

private:
  using Expr = clang::Expr;
  using QualType = clang::QualType;

  struct Cleanup {
    const Object *Memory;
    QualType Ty;
    /// The text in which the variable is alive.
    clang::SourceRange Lifetime;
  };
  /// One of the functions that an indirect call may run.
  struct CallTarget {
    const clang::FunctionDecl *Callee;
    /// The values of the selector that choose it.
    llvm::SmallVector<int64_t, 1> Keys;
    int64_t SelfOffset;
  };
  struct JumpTarget {
    Block *Target = nullptr;
    size_t CleanupDepth = 0;
  };

  [[nodiscard]] auto at(clang::SourceRange Range) {
    return llvm::SaveAndRestore(B.Span,
                                Range.isValid() ? Mod.span(Range) : B.Span);
  }

  clang::SourceRange rangeOf(const clang::Stmt &S);

  const Function &functionFor(const clang::FunctionDecl &D) override {
    return Mod.function(D);
  }
  const clang::FunctionDecl &
  definitionOf(const clang::FunctionDecl &D) override {
    return Mod.declOf(Mod.function(D));
  }
  llvm::StringRef save(const llvm::Twine &Text) override {
    return Mod.save(Text);
  }

  // LowerFunction.cpp
  void readAttributes();
  void bindParameters();
  Instruction *addParameter(llvm::StringRef Name, QualType Ty, bool ByAddress);
  void constructMembers(const clang::CXXConstructorDecl &Constructor);
  void destroyMembers(const clang::CXXDestructorDecl &Destructor);
  void markBroken(clang::SourceLocation Loc);

  // LowerStmt.cpp
  void lowerStmt(const clang::Stmt *S);
  void lowerScoped(const clang::Stmt *S);
  void lowerIf(const clang::IfStmt &If);
  void lowerLoop(const clang::Stmt *Declaration, const Expr *Test,
                 const clang::Stmt *First, const clang::Stmt *LoopBody,
                 const Expr *Step);
  void lowerDo(const clang::DoStmt &Do);
  void lowerRangeFor(const clang::CXXForRangeStmt &For);
  void lowerSwitch(const clang::SwitchStmt &Switch);
  void lowerReturn(const clang::ReturnStmt &Return);
  void lowerTry(const clang::CXXTryStmt &Try);
  void lowerGoto(const clang::GotoStmt &Goto);
  void lowerDeclaration(const clang::VarDecl &Variable);
  void branchOn(const Expr *Condition, Block *Then, Block *Else,
                Flag Flags = Flag::None) override;
  Block *blockFor(const clang::Stmt *Label);
  void leave(JumpTarget To, Flag Flags = Flag::None);
  void emitCleanups(size_t Depth);
  void closeScope(size_t Depth, clang::SourceLocation End);

  // LowerExpr.cpp
  Operand lower(const Expr *E) override;
  Operand lowerOther(const Expr *E);
  Instruction *value(const Expr *E) override;
  using Emitter::value;
  Instruction *tryConstant(const Expr *E) override;
  Operand lowerCast(const clang::CastExpr &Cast);
  Operand lowerUnary(clang::UnaryOperatorKind Kind, const Expr *Inner,
                     QualType Ty);
  Operand lowerBinary(clang::BinaryOperatorKind Kind, const Expr &E,
                      const Expr *Left, const Expr *Right);
  Operand lowerAssignment(clang::BinaryOperatorKind Kind, const Expr *Target,
                          const Expr *From, QualType Computation);
  Operand lowerLogical(const Expr &E);
  Operand lowerConditional(const clang::AbstractConditionalOperator &Choice,
                           Instruction *Destination, bool OnlyRead = false);
  Instruction *functionAddress(const clang::FunctionDecl &F);
  Operand lowerStmtExpr(const clang::StmtExpr &E);
  Instruction *arithmetic(clang::BinaryOperatorKind Kind, Instruction *Left,
                          QualType LeftType, Instruction *Right,
                          QualType RightType);
  Operand lowerDependentOperator(const clang::CXXOperatorCallExpr &Call);
  Operand hiddenValue(const Expr &E);

  // LowerLValue.cpp
  Instruction *load(const Operand &From) override;
  void store(const Operand &To, Instruction *V) override;
  Instruction *materialize(const Operand &From) override;
  Instruction *temporary(QualType Ty);
  Operand place(Instruction *Address, QualType Ty,
                llvm::StringRef Name = {}) override;
  Operand dereference(const Expr *Pointer, QualType Ty) override;
  Operand lowerName(const clang::DeclRefExpr &Reference);
  Operand variable(const clang::ValueDecl &D);
  Operand globalVariable(const clang::VarDecl &D);
  std::optional<Operand> captured(const clang::ValueDecl *D);
  Instruction *thisPointer();
  Operand lowerMember(const clang::MemberExpr &Member);
  Operand field(Operand Base, const clang::FieldDecl &Field);
  Operand dependentMember(const Expr *Base, bool IsArrow, llvm::StringRef Name);
  Operand lowerSubscript(const clang::ArraySubscriptExpr &Subscript);
  Operand lowerProperty(const clang::MSPropertyRefExpr &Property);
  Operand builtinVector(Register Base) override;
  void applyComment(Operand &Place, const clang::Decl &D);

  // LowerInit.cpp
  void initialize(const Operand &To, QualType Ty, const Expr *Init);
  void initializeAggregate(Instruction *To, QualType Ty, const Expr *Init);
  void initializeFromList(Instruction *To, QualType Ty,
                          llvm::ArrayRef<const Expr *> Items,
                          const clang::FieldDecl *UnionField);
  void initializeClosure(Instruction *To, const clang::LambdaExpr &Lambda);
  void initializeConstant(Instruction *To, QualType Ty,
                          const clang::APValue &Value);
  void construct(Instruction *To, const clang::CXXConstructExpr &Construct);
  void copy(Instruction *To, const Operand &From, QualType Ty,
            llvm::StringRef Name = {}) override;
  void zero(Instruction *To, QualType Ty);
  void destroy(Instruction *Address, QualType Ty);
  Operand lowerNew(const clang::CXXNewExpr &New);
  Operand lowerTemporary(const Expr &E);

  // LowerCall.cpp
  Operand lowerCall(const clang::CallExpr &Call, Instruction *Destination);
  CallSite describe(const clang::CallExpr &Call);
  void resolveDependent(CallSite &Site, const Expr &Callee);
  Operand emitCall(const CallSite &Site);
  Operand callDirect(const CallSite &Site);
  Operand callWithoutBody(const CallSite &Site, llvm::StringRef Name,
                          Instruction *Extra = nullptr,
                          Flag Flags = Flag::None) override;
  llvm::SmallVector<Instruction *>
  lowerArguments(const CallSite &Site, const clang::FunctionDecl *To) override;
  Instruction *receiverAddress(const CallSite &Site);
  Instruction *invoke(const clang::FunctionDecl &Callee,
                      llvm::ArrayRef<Instruction *> Arguments,
                      Instruction *Destination = nullptr) override;
  Operand resultOf(const CallSite &Site, Instruction *Returned);
  Operand fillResult(const CallSite &Site, Instruction *V) override;

  // LowerDispatch.cpp
  Operand callIndirect(const CallSite &Site, const Expr &Pointer);
  Operand callVirtual(const CallSite &Site);
  Operand dispatch(const CallSite &Site, Instruction *Selector,
                   llvm::ArrayRef<Instruction *> Arguments,
                   llvm::ArrayRef<CallTarget> Targets);

  // LowerPattern.cpp
  void assumeTemplateFacts();
  void assume(const clang::StaticAssertDecl &Assertion);
  Instruction *dependentConstant(const Expr *E, Type Ty);

  // LowerLaunch.cpp
  void lowerLaunch(const clang::CUDAKernelCallExpr &Call);
  bool lowerBrokenLaunch(const clang::RecoveryExpr &Call);
  Operand callLaunchApi(const CallSite &Site, Yields Kind) override;
  void appendShape(llvm::SmallVectorImpl<Instruction *> &Out,
                   const Operand &Dim);
  void appendArgument(llvm::SmallVectorImpl<Instruction *> &Out, unsigned Index,
                      const Operand &Argument, QualType Ty);

  ASTModule &Mod;
  Function &Lowered;
  const clang::FunctionDecl &Source;

  llvm::DenseMap<const clang::ValueDecl *, const Object *> Locals;
  /// Aggregate parameters, which the caller has already put in memory.
  llvm::DenseMap<const clang::ValueDecl *, Instruction *> PassedByAddress;
  /// Stand-ins for variables whose declarations were not lowered.
  llvm::DenseMap<const clang::ValueDecl *, const Object *> Undeclared;
  /// Dependent constants whose initializers are being lowered in their place.
  llvm::SmallPtrSet<const clang::ValueDecl *, 4> Expanding;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Operand> Opaques;
  llvm::DenseMap<const clang::Stmt *, Block *> Labels;
  std::vector<Cleanup> Cleanups;
  /// Of temporaries that live as long as the variable being declared.
  std::vector<Cleanup> ExtendedCleanups;
  clang::SourceRange CurrentScope;
  /// Of the links of chains. See rangeOf.
  llvm::DenseMap<const clang::Stmt *, clang::SourceRange> LinkRanges;
  JumpTarget BreakTarget, ContinueTarget, ReturnTarget;
  /// The method's object. For a lambda that is the closure.
  Instruction *Self = nullptr;
  /// The object whose default member initializers are being lowered.
  Instruction *Initializing = nullptr;
  /// The aggregate that is being initialized, for the notes.
  llvm::StringRef InitializedName;
  Operand ResultPlace;
};

} // namespace synclint

#endif
