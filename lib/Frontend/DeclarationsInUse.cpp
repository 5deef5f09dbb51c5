//===- DeclarationsInUse.cpp - What the parsed code relies on -------------===//

#include "Frontend/DeclarationsInUse.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace synclint {

DeclarationsInUse::DeclarationsInUse(ArrayRef<WrittenDecl> Written,
                                     ExternalASTSource *Precompiled,
                                     const UserSource &Source)
    : Precompiled(Precompiled) {
  for (const WrittenDecl &Each : Written) {
    if (Each.isFunction())
      continue;
    ArrayRef<RawToken> Tokens = Source.tokensOf(Each.Range);
    if (Tokens.empty())
      continue;
    Declarations.emplace(&Tokens.front(), &Each);
    if (Each.What == WrittenDecl::ClassPattern)
      Patterns.try_emplace(&Tokens.back(), &Tokens.front())
          .first->second.Classes.push_back(&Each);
  }
}

bool DeclarationsInUse::isInstantiated(const CXXRecordDecl &Class) const {
  const auto *Part = dyn_cast<ClassTemplatePartialSpecializationDecl>(&Class);
  const ClassTemplateDecl *Template =
      Part ? Part->getSpecializedTemplate() : Class.getDescribedClassTemplate();
  if (Visited.insert(Template->getCanonicalDecl()).second)
    for (const CXXRecordDecl *Instance : Template->specializations())
      Instantiated.insert(Instance->getTemplateInstantiationPattern());
  return Instantiated.contains(&Class);
}

/// Where Clang keeps no record of uses, the answer is yes.
bool DeclarationsInUse::isInUse(const WrittenDecl &Written) const {
  const Decl &D = *Written.Declared.get(Precompiled);
  if (Written.What == WrittenDecl::ClassPattern)
    return isInstantiated(cast<CXXRecordDecl>(D));
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    // One that only has members of its own is used through them.
    return Class->hasDefinition() &&
           (Class->getNumBases() > 0 || !Class->field_empty() ||
            llvm::all_of(Class->decls(),
                         [](const Decl *Part) { return Part->isImplicit(); }));
  return !isa<TypeDecl, ValueDecl>(D) ||
         isa<VarTemplateSpecializationDecl>(D) || D.isReferenced();
}

const DeclarationsInUse::Pattern *
DeclarationsInUse::patternAround(const RawToken &Place) const {
  auto Found = Patterns.lower_bound(&Place);
  if (Found == Patterns.end() || !std::less()(Found->second.First, &Place))
    return nullptr;
  return &Found->second;
}

std::optional<StringRef>
DeclarationsInUse::idlePatternAround(const RawToken &Place) const {
  const Pattern *Around = patternAround(Place);
  if (!Around || llvm::any_of(Around->Classes, [&](const WrittenDecl *Class) {
        return isInUse(*Class);
      }))
    return std::nullopt;
  return cast<NamedDecl>(Around->Classes.front()->Declared.get(Precompiled))
      ->getName();
}

bool DeclarationsInUse::overlaps(ArrayRef<RawToken> Code) const {
  return isInPattern(Code.front()) ||
         std::any_of(Declarations.lower_bound(Code.begin()),
                     Declarations.lower_bound(Code.end()),
                     [&](const auto &Entry) { return isInUse(*Entry.second); });
}

} // namespace synclint
