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

#include "IR/Builder.h"
#include "Lowering/AST/Names.h"
#include "Lowering/ASTModule.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace synclint {

struct PtxInstruction;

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

/// The operands of a primitive, by role. Any may be null.
struct PrimitiveOperands {
  Instruction *Group = nullptr, *Mask = nullptr, *Value = nullptr,
              *Lane = nullptr, *Width = nullptr, *Clamp = nullptr,
              *Id = nullptr, *Count = nullptr;
  llvm::StringRef Name;
  Type ResultType;
};

class FunctionLowering {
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
    return llvm::SaveAndRestore(B.Range, Range.isValid() ? Range : B.Range);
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
                Flag Flags = Flag::None);
  void emitIf(Instruction *Condition, llvm::function_ref<void()> Then);
  Block *blockFor(const clang::Stmt *Label);
  void leave(JumpTarget To, Flag Flags = Flag::None);
  void emitCleanups(size_t Depth);
  void closeScope(size_t Depth, clang::SourceLocation End);

  // LowerExpr.cpp
  Operand lower(const Expr *E);
  Operand lowerOther(const Expr *E);
  Instruction *value(const Expr *E);
  Instruction *value(const Expr *E, Type Ty) { return B.convert(value(E), Ty); }
  Instruction *address(const Expr *E);
  Instruction *tryConstant(const Expr *E);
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
  Instruction *load(const Operand &From);
  void store(const Operand &To, Instruction *V);
  Instruction *materialize(const Operand &From);
  Instruction *temporary(QualType Ty);
  Operand place(Instruction *Address, QualType Ty, llvm::StringRef Name = {});
  Operand dereference(const Expr *Pointer, QualType Ty);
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
  Operand builtinVector(Register Base);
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
            llvm::StringRef Name = {});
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
                          Flag Flags = Flag::None);
  llvm::SmallVector<Instruction *>
  lowerArguments(const CallSite &Site, const clang::FunctionDecl *To);
  Instruction *receiverAddress(const CallSite &Site);
  Instruction *invoke(const clang::FunctionDecl &Callee,
                      llvm::ArrayRef<Instruction *> Arguments,
                      Instruction *Destination = nullptr);
  Operand resultOf(const CallSite &Site, Instruction *Returned);
  Operand fillResult(const CallSite &Site, Instruction *V);

  // LowerDispatch.cpp
  Operand callIndirect(const CallSite &Site, const Expr &Pointer);
  Operand callVirtual(const CallSite &Site);
  Operand dispatch(const CallSite &Site, Instruction *Selector,
                   llvm::ArrayRef<Instruction *> Arguments,
                   llvm::ArrayRef<CallTarget> Targets);

  // LowerPrimitive.cpp
  std::optional<Operand> callModelled(const CallSite &Site);
  Operand callPrimitive(const CallSite &Site, const Primitive &Row);
  Operand callMemoryPrimitive(const CallSite &Site, const Primitive &Row);
  Operand callCooperative(const CallSite &Site, const Primitive &Row,
                          PrimitiveOperands Operands);
  Instruction *emitCooperative(const Primitive &Row,
                               PrimitiveOperands Operands);
  Instruction *emitSync(const Primitive &Row, PrimitiveOperands &Operands);
  Instruction *group(Scope S) { return B.constant(ULongType, groupCode(S)); }
  Instruction *laneId();
  /// Lists the assumption that \p Name waits for nobody. Gives a varying value.
  Instruction *noteNoModel(llvm::StringRef Name);
  /// Stores \p V somewhere in the object that \p Pointer points into.
  void storeAnywhere(Instruction *Pointer, Type Ty, Instruction *V);
  Instruction *specialRegister(llvm::StringRef Name);

  // LowerGroups.cpp
  Operand callGroupOperation(const CallSite &Site);
  Instruction *groupOfType(QualType Ty);
  Instruction *groupDescriptor(const Expr *E, QualType Ty);
  Instruction *groupCodeOf(Instruction *Descriptor);
  Instruction *makeTile(const CallSite &Site, const Primitive &Row,
                        Instruction *Parent);
  Instruction *queryGroup(Yields Query, Instruction *Descriptor);
  Operand invokeOne(const CallSite &Site, const Primitive &Row,
                    Instruction *Descriptor);

  // LowerCub.cpp
  Operand callCub(const CallSite &Site, const ClassName &Class);
  void callFunctor(const Expr &Functor);

  // LowerAsm.cpp
  using PtxValues = llvm::StringMap<Instruction *>;
  void lowerAsm(const clang::GCCAsmStmt &Asm);
  void lowerPtxWithJumps(llvm::ArrayRef<PtxInstruction> Instructions,
                         PtxValues &Values);
  Instruction *ptxGuard(const PtxInstruction &Ptx, PtxValues &Values);
  void lowerPtx(const PtxInstruction &Ptx, PtxValues &Values);
  Instruction *ptxValue(llvm::ArrayRef<llvm::StringRef> Words,
                        PtxValues &Values);

  // LowerPattern.cpp
  void assumeTemplateFacts();
  void assume(const clang::StaticAssertDecl &Assertion);
  Instruction *dependentConstant(const Expr *E, Type Ty);

  // LowerLaunch.cpp
  void lowerLaunch(const clang::CUDAKernelCallExpr &Call);
  Operand callLaunchApi(const CallSite &Site, Yields Kind);
  void appendShape(llvm::SmallVectorImpl<Instruction *> &Out,
                   const Operand &Dim);
  void appendArgument(llvm::SmallVectorImpl<Instruction *> &Out, unsigned Index,
                      const Operand &Argument, QualType Ty);

  ASTModule &Mod;
  clang::ASTContext &Context;
  TypeLayout &Types;
  Function &Lowered;
  const clang::FunctionDecl &Source;
  Builder B;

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
  JumpTarget BreakTarget, ContinueTarget, ReturnTarget;
  /// The method's object. For a lambda that is the closure.
  Instruction *Self = nullptr;
  /// The object whose default member initializers are being lowered.
  Instruction *Initializing = nullptr;
  /// The aggregate that is being initialized, for the notes.
  llvm::StringRef InitializedName;
  Operand ResultPlace;
  bool IsHost = false;
};

} // namespace synclint

#endif
