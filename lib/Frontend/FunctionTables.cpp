//===- FunctionTables.cpp - Functions that are only listed ----------------===//

#include "Frontend/FunctionTables.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace synclint {

FunctionTables::FunctionTables(const Inventory &Own)
    : Own(Own), Unsearched(Own.Definitions) {
  ShouldVisitImplicitCode = true;
  ShouldWalkTypesOfTypeLocs = false;
}

static bool canBeTable(const FunctionDecl &F) {
  QualType Result = F.getReturnType();
  return F.isConstexpr() && F.hasBody() && !Result->getContainedDeducedType() &&
         (Result->isFunctionPointerType() || Result->isRecordType());
}

bool FunctionTables::isOnlyListed(const FunctionDecl &F) {
  for (; SearchedForTables < Own.Instantiations.size(); ++SearchedForTables)
    if (const auto &Table =
            *cast<FunctionDecl>(Own.Instantiations[SearchedForTables]);
        canBeTable(Table))
      findListed(*Table.getBody());
  return Listed.contains(&F) && !Used.contains(&F);
}

void FunctionTables::findListed(const Stmt &Code) {
  SmallVector<const Stmt *, 32> Pending = {&Code};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (const auto *Call = dyn_cast_if_present<CallExpr>(S))
      llvm::append_range(Pending, Call->arguments());
    else if (S)
      llvm::append_range(Pending, S->children());
    // Host code can instantiate kernels.
    if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(S))
      if (const Decl *D = Name->getDecl(); isa<FunctionDecl>(D) &&
                                           D->hasAttr<CUDADeviceAttr>() &&
                                           !D->hasAttr<CUDAHostAttr>())
        Listed.insert(D);
  }
}

void FunctionTables::findUses() {
  for (; SearchedForUses < Own.Instantiations.size(); ++SearchedForUses)
    TraverseDecl(Own.Instantiations[SearchedForUses]);
  while (!Unsearched.empty()) {
    Decl *Next = Unsearched.back();
    Unsearched.pop_back();
    TraverseDecl(Next);
  }
}

void FunctionTables::use(Decl *D) {
  if (!Used.insert(D).second)
    return;
  // The other functions are searched whether they are used or not.
  if (auto *F = dyn_cast<FunctionDecl>(D); F && F->isConstexpr()) {
    if (FunctionDecl *Definition = F->getDefinition()) {
      Used.insert(Definition);
      Unsearched.push_back(Definition);
    }
  } else if (auto *Variable = dyn_cast<VarDecl>(D);
             Variable && Variable->hasGlobalStorage()) {
    Unsearched.push_back(Variable);
  }
}

void FunctionTables::use(const APValue &Value) {
  if (Value.isLValue()) {
    if (const auto *Target =
            Value.getLValueBase().dyn_cast<const ValueDecl *>())
      use(const_cast<ValueDecl *>(Target));
  } else if (Value.isStruct()) {
    for (unsigned I = 0; I < Value.getStructNumBases(); ++I)
      use(Value.getStructBase(I));
    for (unsigned I = 0; I < Value.getStructNumFields(); ++I)
      use(Value.getStructField(I));
  } else if (Value.isArray()) {
    for (unsigned I = 0; I < Value.getArrayInitializedElts(); ++I)
      use(Value.getArrayInitializedElt(I));
  } else if (Value.isUnion() && Value.getUnionField()) {
    use(Value.getUnionValue());
  } else if (Value.isMemberPointer() && Value.getMemberPointerDecl()) {
    use(const_cast<ValueDecl *>(Value.getMemberPointerDecl()));
  }
}

bool FunctionTables::TraverseDecl(Decl *D) {
  if (!D || D->isTemplated())
    return true;
  if (const auto *F = dyn_cast<FunctionDecl>(D);
      F && F->isConstexpr() && !Used.contains(F))
    return true;
  if (const auto *Constant = dyn_cast<VarDecl>(D);
      Constant && Constant->isConstexpr() && Constant->getInit())
    if (const APValue *Value = Constant->evaluateValue()) {
      use(*Value);
      return true;
    }
  return DynamicRecursiveASTVisitor::TraverseDecl(D);
}

bool FunctionTables::VisitDeclRefExpr(DeclRefExpr *E) {
  use(E->getDecl());
  return true;
}

bool FunctionTables::VisitMemberExpr(MemberExpr *E) {
  use(E->getMemberDecl());
  return true;
}

bool FunctionTables::VisitCXXConstructExpr(CXXConstructExpr *E) {
  use(E->getConstructor());
  return true;
}

} // namespace synclint
