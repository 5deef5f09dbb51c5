//===- SourceIndex.cpp - The user's functions and their uses --------------===//

#include "Lowering/SourceIndex.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace synclint {

SourceIndex::SourceIndex(ASTContext &Context,
                         ArrayRef<HeaderPattern> HeaderPatterns, bool HasErrors)
    : Sources(Context.getSourceManager()),
      Precompiled(Context.getExternalSource()), Unloaded(HeaderPatterns),
      DeviceMayLaunch(HasErrors ||
                      Context.getLangOpts().GPURelocatableDeviceCode) {
  const auto AddIfUsers = [&](const Decl *D) {
    if (D->getLocation().isValid() &&
        !Sources.isInSystemHeader(D->getLocation()))
      addDecl(*D);
  };
  // A narrower scope spares reading all of a precompiled header.
  for (const Decl *Top : Context.getTraversalScope()) {
    if (const auto *Unit = dyn_cast<TranslationUnitDecl>(Top))
      llvm::for_each(Unit->decls(), AddIfUsers);
    else
      AddIfUsers(Top);
  }
  if (HasErrors)
    loadHeaderPatterns();
  ChecksPatterns =
      HasErrors || llvm::any_of(Definitions, [&](const FunctionDecl *F) {
        return F->isDependentContext() && !isInstantiated(*F) &&
               (F->hasAttr<CUDAGlobalAttr>() ||
                (F->hasAttr<CUDADeviceAttr>() && isInMainFile(*F)));
      });
  Stage = Patterns;
}

bool SourceIndex::isInMainFile(const Decl &D) const {
  return Sources.isInMainFile(Sources.getExpansionLoc(D.getLocation()));
}

void SourceIndex::loadHeaderPatterns() {
  for (const HeaderPattern &Pattern : std::exchange(Unloaded, {}))
    addDecl(*Pattern.Declared.get(Precompiled));
}

void SourceIndex::read(std::vector<const FunctionDecl *> &Functions,
                       bool ForUses) {
  const llvm::SaveAndRestore Reading(Stage, ForUses ? Launches : Addresses);
  for (const FunctionDecl *F : std::exchange(Functions, {}))
    addBody(*F);
}

ArrayRef<SourceIndex::Use> SourceIndex::usesOf(const FunctionDecl &F) {
  loadHeaderPatterns();
  read(MayLaunch, /*ForUses=*/true);
  const auto Found = Uses.find(F.getCanonicalDecl());
  return Found == Uses.end() ? ArrayRef<Use>() : Found->second;
}

ArrayRef<const FunctionDecl *> SourceIndex::addressTaken() {
  if (ChecksPatterns)
    loadHeaderPatterns();
  read(MayLaunch, /*ForUses=*/true);
  read(DeviceOnly, /*ForUses=*/false);
  if (ChecksPatterns)
    read(DevicePatterns, /*ForUses=*/false);
  return AddressTaken.getArrayRef();
}

ArrayRef<const CXXRecordDecl *> SourceIndex::polymorphicClasses() {
  read(MayLaunch, /*ForUses=*/true);
  read(DeviceOnly, /*ForUses=*/false);
  return Polymorphic;
}

ArrayRef<const FunctionDecl *>
SourceIndex::templatesNamed(DeclarationName Name) {
  const StringRef Identifier =
      Name.isIdentifier() ? Name.getAsIdentifierInfo()->getName() : "";
  for (const HeaderPattern &Pattern : Unloaded)
    if (Pattern.Name == Identifier)
      addDecl(*Pattern.Declared.get(Precompiled));
  const auto Found = Templates.find(Name);
  return Found == Templates.end() ? ArrayRef<const FunctionDecl *>()
                                  : Found->second;
}

/// Such a table can be long, and leads to no function.
static bool isTableOfNumbers(const VarDecl &Variable) {
  return Variable.getType()->isArrayType() &&
         Variable.getType()->getBaseElementTypeUnsafe()->isArithmeticType() &&
         Variable.hasConstantInitialization();
}

void SourceIndex::addDecl(const Decl &D) {
  if (!Seen.insert(&D).second)
    return;
  const auto AddTemplate = [&](const auto &Template) {
    addDecl(*Template.getTemplatedDecl());
    for (const auto *Instance : Template.specializations())
      for (const Decl *Declaration : Instance->redecls())
        addDecl(*Declaration);
  };
  if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    addFunction(*F);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (!isTableOfNumbers(*Variable))
      addStmt(Variable->getInit(), {});
  } else if (const auto *Field = dyn_cast<FieldDecl>(&D)) {
    addStmt(Field->getInClassInitializer(), {});
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (Friend->getFriendDecl())
      addDecl(*Friend->getFriendDecl());
  } else if (const auto *Functions = dyn_cast<FunctionTemplateDecl>(&D)) {
    AddTemplate(*Functions);
  } else if (const auto *Classes = dyn_cast<ClassTemplateDecl>(&D)) {
    AddTemplate(*Classes);
  } else if (const auto *Variables = dyn_cast<VarTemplateDecl>(&D)) {
    AddTemplate(*Variables);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    const auto *Class = dyn_cast<CXXRecordDecl>(&D);
    if (Class && Class->isLambda())
      return;
    if (Class && Class->isThisDeclarationADefinition() &&
        !Class->isDependentContext() && !Class->isInvalidDecl() &&
        Class->isPolymorphic())
      Polymorphic.push_back(Class);
    for (const Decl *Member : cast<DeclContext>(D).decls())
      addDecl(*Member);
  }
}

void SourceIndex::addFunction(const FunctionDecl &F) {
  if (!F.doesThisDeclarationHaveABody() || F.isImplicit())
    return;
  if (const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
      Pattern && Pattern != &F)
    Instantiated.insert(Pattern->getCanonicalDecl());
  if (Stage > Patterns)
    return addBody(F);
  if (Stage == Declarations)
    Definitions.push_back(&F);
  if (!F.isDependentContext()) {
    const bool RunsOnHost =
        F.hasAttr<CUDAHostAttr>() ||
        !(F.hasAttr<CUDADeviceAttr>() || F.hasAttr<CUDAGlobalAttr>());
    return (RunsOnHost || DeviceMayLaunch ? MayLaunch : DeviceOnly)
        .push_back(&F);
  }
  Templates[F.getDeclName()].push_back(&F);
  if (isInMainFile(F))
    addBody(F);
  // Most of a template library is never used, and would have to be loaded.
  else if (F.hasAttr<CUDADeviceAttr>())
    DevicePatterns.push_back(&F);
  else
    MayLaunch.push_back(&F);
}

void SourceIndex::addBody(const FunctionDecl &F) {
  const Use Place = {&F, &F, false};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      addStmt(Init->getInit(), Place);
  addStmt(F.getBody(), Place);
}

void SourceIndex::addUse(const Decl *Target, Use Place) {
  const auto *F = dyn_cast_if_present<FunctionDecl>(Target);
  if (!F || (Place.IsCall && F->hasAttr<CUDADeviceAttr>()))
    return;
  if (Stage != Addresses)
    Uses[F->getCanonicalDecl()].push_back(Place);
  if (!Place.IsCall)
    AddressTaken.insert(F->getCanonicalDecl());
}

void SourceIndex::addLambda(const LambdaExpr &Lambda, Use Place) {
  for (const Expr *Init : Lambda.capture_inits())
    addStmt(Init, Place);
  const auto AddBody = [&](const FunctionDecl *Operator) {
    addStmt(Operator->getBody(), {Place.Owner, Operator, false});
  };
  if (const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
      Generic && !Generic->specializations().empty())
    llvm::for_each(Generic->specializations(), AddBody);
  else
    AddBody(Lambda.getCallOperator());
}

void SourceIndex::addStmt(const Stmt *Root, Use Place) {
  // Iterative, as generated code can nest expressions very deeply.
  SmallVector<const Stmt *, 32> Pending = {Root};
  const Expr *Called = nullptr;
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    Place.IsCall = S == Called;
    if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      addUse(Reference->getDecl(), Place);
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      addUse(Member->getMemberDecl(), Place);
      if (const auto *Conversion =
              dyn_cast<CXXConversionDecl>(Member->getMemberDecl());
          Conversion && Conversion->getParent()->isLambda())
        AddressTaken.insert(Conversion->getParent()->getLambdaCallOperator());
    } else if (const auto *Overloads = dyn_cast<OverloadExpr>(S)) {
      for (const NamedDecl *Candidate : Overloads->decls())
        if (Candidate->hasAttr<CUDAGlobalAttr>())
          addUse(Candidate, Place);
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      Called = Call->getCallee()->IgnoreParenImpCasts();
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      addLambda(*Lambda, Place);
      continue;
    } else if (const auto *Locals = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Locals->decls())
        if (isa<CXXRecordDecl>(D))
          addDecl(*D);
    } else if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S)) {
      continue;
    }
    // In source order, so that a callee comes straight after its call.
    const size_t First = Pending.size();
    llvm::append_range(Pending, S->children());
    std::reverse(Pending.begin() + First, Pending.end());
  }
}

} // namespace synclint
