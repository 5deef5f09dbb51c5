//===- DeclarationsInUse.cpp - What the parsed code relies on -------------===//

#include "Frontend/DeclarationsInUse.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace synclint {

DeclarationsInUse::DeclarationsInUse(ASTContext &Context,
                                     const UserSource &Source)
    : Source(Source) {
  for (const Decl *D : Context.getTraversalScope())
    visit(*D);
}

void DeclarationsInUse::add(const Decl &D) {
  if (ArrayRef<RawToken> Name = Source.tokensOf(D.getLocation()); !Name.empty())
    Places.insert(&Name.front());
}

/// Where Clang keeps no record of uses, the answer is yes.
static bool isInUse(const Decl &D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    // One that only has members of its own is used through them.
    return Class->hasDefinition() &&
           (Class->getNumBases() > 0 || !Class->field_empty() ||
            llvm::all_of(Class->decls(),
                         [](const Decl *Part) { return Part->isImplicit(); }));
  if (isa<TypeDecl, ValueDecl>(D) && !isa<VarTemplateSpecializationDecl>(D))
    return D.isReferenced();
  return !isa<NamespaceDecl, LinkageSpecDecl, StaticAssertDecl, EmptyDecl,
              AccessSpecDecl>(D);
}

void DeclarationsInUse::visit(const Decl &D) {
  if (D.isImplicit() || D.getAsFunction() || !Source.fileAt(D.getLocation()))
    return;
  if (const auto *Template = dyn_cast<ClassTemplateDecl>(&D))
    return visitPattern(*Template->getTemplatedDecl(), *Template);
  if (const auto *Part = dyn_cast<ClassTemplatePartialSpecializationDecl>(&D))
    return visitPattern(*Part, *Part->getSpecializedTemplate());

  if (isInUse(D))
    add(D);
  if (isa<NamespaceDecl, LinkageSpecDecl, TagDecl>(D))
    for (const Decl *Member : cast<DeclContext>(D).decls())
      visit(*Member);
}

void DeclarationsInUse::visitPattern(const CXXRecordDecl &Pattern,
                                     const ClassTemplateDecl &Template) {
  ArrayRef<RawToken> Tokens = Source.tokensOf(Pattern.getSourceRange());
  if (Tokens.empty() || !Pattern.isThisDeclarationADefinition())
    return;
  if (Visited.insert(Template.getCanonicalDecl()).second)
    for (const CXXRecordDecl *Instance : Template.specializations())
      Instantiated.insert(Instance->getTemplateInstantiationPattern());
  bool IsInUse = Instantiated.contains(&Pattern);
  if (IsInUse)
    add(Pattern);
  // The classes that one macro writes share their tokens.
  Patterns.try_emplace(&Tokens.back(), &Tokens.front(), Pattern.getName())
      .first->second.IsInUse |= IsInUse;
}

const DeclarationsInUse::Pattern *
DeclarationsInUse::patternAround(const RawToken &Place) const {
  auto Found = Patterns.lower_bound(&Place);
  if (Found == Patterns.end() || !std::less()(Found->second.First, &Place))
    return nullptr;
  return &Found->second;
}

bool DeclarationsInUse::overlaps(ArrayRef<RawToken> Code) const {
  return Places.lower_bound(Code.begin()) != Places.lower_bound(Code.end()) ||
         patternAround(Code.front());
}

} // namespace synclint
