//===- LinkNames.cpp - How other files know a function --------------------===//

#include "Lowering/AST/LinkNames.h"
#include "Lowering/AST/Names.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace synclint {

std::string fullName(const FunctionDecl &F) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  F.getNameForDiagnostic(OS, F.getASTContext().getPrintingPolicy(),
                         /*Qualified=*/true);
  return Name;
}

LinkName linkNameOf(const FunctionDecl &F) {
  LinkName Name{identifierOf(F).str()};
  if (!F.isExternC())
    Name.Signature = fullName(F) + ' ' +
                     F.getType().getCanonicalType().getAsString(
                         F.getASTContext().getPrintingPolicy());
  return Name;
}

static bool isUsersExternal(const FunctionDecl &F) {
  return F.getLocation().isValid() && !F.isImplicit() &&
         !F.isDependentContext() &&
         !F.getASTContext().getSourceManager().isInSystemHeader(
             F.getLocation()) &&
         F.isExternallyVisible();
}

bool isDefinedElsewhere(const FunctionDecl &F) {
  return !F.isDefined() && !F.isPureVirtual() && isUsersExternal(F);
}

bool isDefinedForAll(const FunctionDecl &F) {
  return F.hasBody() && !F.isInlined() &&
         F.getTemplateSpecializationKind() != TSK_ImplicitInstantiation &&
         isUsersExternal(F);
}

FunctionLinkage linkageOf(const FunctionDecl &F) {
  FunctionLinkage Facts;
  const bool IsVisible = isUsersExternal(F);
  const bool IsInstance =
      F.getTemplateSpecializationKind() == TSK_ImplicitInstantiation;
  if (IsVisible || F.hasAttr<CUDAGlobalAttr>())
    Facts.Name = linkNameOf(F);
  Facts.IsExternal = IsVisible && !(IsInstance && F.isDefined());
  Facts.IsLambda = isLambdaCallOperator(&F);

  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  Facts.IsCalledByName =
      !F.isMain() && !F.hasAttr<ConstructorAttr>() && !F.hasAttr<UsedAttr>() &&
      !isa<CXXConstructorDecl, CXXDestructorDecl>(F) &&
      !(Method && Method->isVirtual()) &&
      // The callers in other files are found by an identifier.
      (F.getIdentifier() || !Facts.IsExternal);
  Facts.IsCopied = Facts.IsCalledByName && !F.isTemplateInstantiation() &&
                   !F.isDependentContext() &&
                   (F.isInlined() || !F.isExternallyVisible());
  return Facts;
}

void listLinkNames(SourceIndex &Index, Linkage &Into) {
  for (const FunctionDecl *F : Index.definitions()) {
    Into.HasMain |= F->isMain();
    if (isDefinedForAll(*F))
      Into.Defined.insert(linkNameOf(*F));
  }
  for (const FunctionDecl *F : Index.usedFunctions())
    if (isDefinedElsewhere(*F))
      Into.Undefined.insert(linkNameOf(*F));
}

} // namespace synclint
