//===- Names.cpp - Recognising library types by name ----------------------===//

#include "Lowering/AST/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace synclint {

StringRef namespaceOf(const Decl &D) {
  for (const DeclContext *C = D.getDeclContext(); C; C = C->getParent())
    if (const auto *N = dyn_cast<NamespaceDecl>(C);
        N && !N->isInline() && !N->isAnonymousNamespace())
      return N->getName();
  return {};
}

bool isInNamespace(const Decl &D, StringRef Name) {
  for (const DeclContext *C = D.getDeclContext(); C; C = C->getParent())
    if (const auto *N = dyn_cast<NamespaceDecl>(C); N && N->getName() == Name)
      return true;
  return false;
}

StringRef identifierOf(const NamedDecl &D) {
  return D.getIdentifier() ? D.getName() : StringRef();
}

std::string qualifiedName(const NamedDecl &D) {
  const auto OwnName = [](const NamedDecl &N) -> std::string {
    if (const auto *Record = dyn_cast<CXXRecordDecl>(&N);
        Record && Record->isLambda())
      return "(lambda)";
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(N))
      return (isa<CXXDestructorDecl>(N) ? "~" : "") +
             cast<CXXMethodDecl>(N).getParent()->getNameAsString();
    return N.getNameAsString();
  };
  std::string Name = OwnName(D);
  for (const DeclContext *C = D.getDeclContext(); C; C = C->getParent())
    if (const auto *Outer = dyn_cast<NamedDecl>(C);
        Outer && !C->isInlineNamespace())
      if (const std::string Prefix = OwnName(*Outer); !Prefix.empty())
        Name.insert(0, Prefix + "::");
  return Name;
}

bool hasSelf(const FunctionDecl &F) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method && Method->isImplicitObjectMemberFunction();
}

std::optional<int64_t> ClassName::number(unsigned Index) const {
  if (Index >= Arguments.size())
    return std::nullopt;
  const TemplateArgument &Argument = Arguments[Index];
  if (Argument.getKind() == TemplateArgument::Integral)
    return Argument.getAsIntegral().tryExtValue();
  Expr::EvalResult Value;
  if (Argument.getKind() == TemplateArgument::Expression &&
      !Argument.getAsExpr()->isValueDependent() &&
      Argument.getAsExpr()->EvaluateAsInt(Value, Decl->getASTContext()))
    return Value.Val.getInt().tryExtValue();
  return std::nullopt;
}

ClassName classNameOf(QualType T) {
  if (T.isNull())
    return {};
  T = T.getNonReferenceType();
  if (const CXXRecordDecl *Record = T->getAsCXXRecordDecl()) {
    ClassName Class{Record, identifierOf(*Record), {}};
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(Record))
      Class.Arguments = Instance->getTemplateArgs().asArray();
    return Class;
  }
  if (const auto *Instance =
          dyn_cast<TemplateSpecializationType>(T.getCanonicalType()))
    if (const auto *Template = dyn_cast_if_present<ClassTemplateDecl>(
            Instance->getTemplateName().getAsTemplateDecl()))
      return {Template->getTemplatedDecl(), Template->getName(),
              Instance->template_arguments()};
  return {};
}

std::optional<GroupKind> groupKindOf(QualType T) {
  const ClassName Class = classNameOf(T);
  if (!Class)
    return std::nullopt;
  const auto Kind = findGroupClass(Class.Name);
  return Kind && isInNamespace(*Class.Decl, GroupsNamespace) ? Kind
                                                             : std::nullopt;
}

static std::optional<Register> builtinVariableNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<Register>>(Name)
      .Case("threadIdx", Register::ThreadIdx)
      .Case("blockIdx", Register::BlockIdx)
      .Case("blockDim", Register::BlockDim)
      .Case("gridDim", Register::GridDim)
      .Default(std::nullopt);
}

std::optional<Register> builtinVariableOfType(QualType T) {
  StringRef Name = classNameOf(T).Name;
  if (!(Name.consume_front("__cuda_builtin_") ||
        Name.consume_front("__hip_builtin_")) ||
      !Name.consume_back("_t"))
    return std::nullopt;
  return builtinVariableNamed(Name);
}

std::optional<Register> builtinVariable(const Expr &E) {
  if (const auto ByType = builtinVariableOfType(E.getType()))
    return ByType;
  const auto *Reference = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  const auto *Variable =
      Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  if (!Variable ||
      !Variable->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return std::nullopt;
  return builtinVariableNamed(identifierOf(*Variable));
}

} // namespace synclint
