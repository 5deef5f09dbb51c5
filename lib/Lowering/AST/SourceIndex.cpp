//===- SourceIndex.cpp - The user's functions and their uses --------------===//

#include "Lowering/AST/SourceIndex.h"
#include "Lowering/AST/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace synclint {

SourceIndex::SourceIndex(ASTContext &Context, bool HasErrors)
    : Sources(Context.getSourceManager()), HasErrors(HasErrors),
      DeviceMayLaunch(HasErrors ||
                      Context.getLangOpts().GPURelocatableDeviceCode) {
  const auto AddIfUsers = [&](const Decl *D) {
    if (D->getLocation().isValid() &&
        !Sources.isInSystemHeader(D->getLocation()))
      addDecl(*D);
    else
      addLibraryKernels(*D);
  };
  // A narrower scope spares reading all of a precompiled header.
  for (const Decl *Top : Context.getTraversalScope()) {
    if (const auto *Unit = dyn_cast<TranslationUnitDecl>(Top))
      llvm::for_each(Unit->decls(), AddIfUsers);
    else
      AddIfUsers(Top);
  }
}

bool SourceIndex::isInMainFile(const Decl &D) const {
  return Sources.isInMainFile(Sources.getExpansionLoc(D.getLocation()));
}

void SourceIndex::addLibraryKernels(const Decl &D) {
  if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D)) {
    if (Template->getTemplatedDecl()->hasAttr<CUDAGlobalAttr>())
      for (const FunctionDecl *Instance : Template->specializations())
        addLibraryKernels(*Instance);
  } else if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    if (F->hasAttr<CUDAGlobalAttr>() && F->isTemplateInstantiation() &&
        F->hasBody() && Seen.insert(F).second)
      LibraryKernels.push_back(F);
  } else if (isa<NamespaceDecl, LinkageSpecDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D).decls())
      addLibraryKernels(*Member);
  }
}

void SourceIndex::read(std::vector<const FunctionDecl *> &Functions,
                       bool ForUses) {
  const llvm::SaveAndRestore Reading(Stage, ForUses ? Launches : Addresses);
  for (const FunctionDecl *F : std::exchange(Functions, {}))
    addBody(*F);
}

ArrayRef<SourceIndex::Use> SourceIndex::usesOf(const FunctionDecl &F) {
  read(MayLaunch, /*ForUses=*/true);
  const auto *Found = Uses.find(F.getCanonicalDecl());
  return Found == Uses.end() ? ArrayRef<Use>() : Found->second;
}

std::vector<const FunctionDecl *> SourceIndex::usedFunctions() {
  read(MayLaunch, /*ForUses=*/true);
  const auto Used = llvm::make_first_range(Uses);
  return {Used.begin(), Used.end()};
}

ArrayRef<const FunctionDecl *> SourceIndex::addressTaken() {
  read(MayLaunch, /*ForUses=*/true);
  read(DeviceOnly, /*ForUses=*/false);
  if (HasErrors)
    read(DevicePatterns, /*ForUses=*/false);
  return AddressTaken.getArrayRef();
}

std::vector<const FunctionDecl *> SourceIndex::allFunctions() {
  read(MayLaunch, /*ForUses=*/true);
  read(DeviceOnly, /*ForUses=*/false);
  read(DevicePatterns, /*ForUses=*/false);
  std::vector<const FunctionDecl *> All = Definitions;
  llvm::append_range(All, Nested);
  return All;
}

/// The same for a class template and all its instantiations.
static const Decl *asWritten(const CXXRecordDecl &Class) {
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class))
    return Instance->getSpecializedTemplate()
        ->getTemplatedDecl()
        ->getCanonicalDecl();
  const CXXRecordDecl *Pattern = Class.getInstantiatedFromMemberClass();
  return (Pattern ? Pattern : &Class)->getCanonicalDecl();
}

bool SourceIndex::isHandedOver(const FunctionDecl &F) const {
  return F.getOverloadedOperator() == OO_Call &&
         HandedOver.contains(asWritten(*cast<CXXMethodDecl>(F).getParent()));
}

ArrayRef<const CXXRecordDecl *> SourceIndex::polymorphicClasses() {
  read(MayLaunch, /*ForUses=*/true);
  read(DeviceOnly, /*ForUses=*/false);
  return Polymorphic;
}

ArrayRef<const FunctionDecl *>
SourceIndex::templatesNamed(DeclarationName Name) {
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
  if (Stage != Declarations) {
    Nested.push_back(&F);
    return addBody(F);
  }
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

static bool isHostOnly(const FunctionDecl *F) {
  return !F || !(F->hasAttr<CUDADeviceAttr>() || F->hasAttr<CUDAGlobalAttr>());
}

void SourceIndex::addHandOver(const Stmt &Call) {
  const FunctionDecl *Callee = nullptr;
  if (const auto *Direct = dyn_cast<CallExpr>(&Call))
    Callee = Direct->getDirectCallee();
  else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Call))
    Callee = Construct->getConstructor();
  if (Callee && (Callee->hasBody() || Callee->isDefaulted()) &&
      !Sources.isInSystemHeader(Callee->getLocation()))
    return;
  for (const Stmt *Child : Call.children())
    if (const auto *Argument = dyn_cast_if_present<Expr>(Child))
      if (const ClassName Class = classNameOf(Argument->getType()))
        HandedOver.insert(asWritten(*Class.Decl));
}

void SourceIndex::addLambda(const LambdaExpr &Lambda, Use Place) {
  Nested.push_back(Lambda.getCallOperator());
  if (const auto *Device = Lambda.getCallOperator()->getAttr<CUDADeviceAttr>();
      Device && !Device->isImplicit() && isHostOnly(Place.Owner))
    HandedOver.insert(asWritten(*Lambda.getLambdaClass()));
  for (const Expr *Init : Lambda.capture_inits())
    addStmt(Init, Place);
  const auto AddBody = [&](const FunctionDecl *Operator) {
    addStmt(Operator->getBody(), {Place.Owner, Operator, false});
  };
  if (const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
      Generic && !Generic->specializations().empty()) {
    llvm::append_range(Nested, Generic->specializations());
    llvm::for_each(Generic->specializations(), AddBody);
  } else {
    AddBody(Lambda.getCallOperator());
  }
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
    if (isa<CallExpr, CXXConstructExpr, RecoveryExpr>(S) &&
        isHostOnly(Place.Owner))
      addHandOver(*S);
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
