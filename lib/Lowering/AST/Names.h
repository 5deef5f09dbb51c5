//===- Names.h - Recognising library types by name --------------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_AST_NAMES_H
#define SYNCLINT_LOWERING_AST_NAMES_H

#include "Model/Groups.h"
#include "clang/AST/DeclTemplate.h"

namespace synclint {

/// The innermost namespace around \p D that is not inline. Empty at global
/// scope.
llvm::StringRef namespaceOf(const clang::Decl &D);

/// Whether any namespace around \p D has this name.
bool isInNamespace(const clang::Decl &D, llvm::StringRef Name);

/// Empty for operators and constructors.
llvm::StringRef identifierOf(const clang::NamedDecl &D);

/// With its namespaces and classes, but no template arguments.
std::string qualifiedName(const clang::NamedDecl &D);

/// Whether \p F takes a `this` pointer.
bool hasSelf(const clang::FunctionDecl &F);

/// A class type, which may be a dependent specialization of a template.
struct ClassName {
  /// The class, or the pattern of its template.
  const clang::CXXRecordDecl *Decl = nullptr;
  llvm::StringRef Name;
  llvm::ArrayRef<clang::TemplateArgument> Arguments;

  explicit operator bool() const { return Decl != nullptr; }
  std::optional<int64_t> number(unsigned Index) const;
};

ClassName classNameOf(clang::QualType T);

std::optional<GroupKind> groupKindOf(clang::QualType T);

/// If \p T is the type of Clang's threadIdx or one of its kin, which one.
std::optional<Register> builtinVariableOfType(clang::QualType T);

/// If \p E names threadIdx or one of its kin, which one.
std::optional<Register> builtinVariable(const clang::Expr &E);

} // namespace synclint

#endif
