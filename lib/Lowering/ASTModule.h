//===- ASTModule.h - A translation unit as a module of IR -------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_ASTMODULE_H
#define SYNCLINT_LOWERING_ASTMODULE_H

#include "Core/Result.h"
#include "Lowering/AST/Annotations.h"
#include "Lowering/AST/SourceIndex.h"
#include "Lowering/AST/TypeLayout.h"
#include "llvm/Support/StringSaver.h"

namespace synclint {

/// What the user says that a function does.
struct FunctionModel {
  std::optional<Scope> Barrier, UniformResult;
};

/// Owns all that is lowered from one translation unit.
class ASTModule final : public Module {
public:
  /// \p Models is keyed by qualified or plain name. \p Errors are the places
  /// where Clang reported an error.
  ASTModule(clang::ASTContext &Context, llvm::StringMap<FunctionModel> Models,
            llvm::ArrayRef<clang::SourceLocation> Errors);

  Function &define(Function &F) override;
  unsigned warpSize() const override { return WarpSize; }

  /// Does not lower it yet.
  Function &function(const clang::FunctionDecl &D);
  bool isLowered(const clang::FunctionDecl &D) const {
    const auto Found = Functions.find(D.getCanonicalDecl());
    return Found != Functions.end() && Found->second->Defined;
  }
  /// The definition if there is one. For a template's instance that has none,
  /// that of the pattern.
  const clang::FunctionDecl &declOf(const Function &F) const;
  /// The value of a parameter of the template whose pattern stands for \p F.
  std::optional<int64_t>
  templateArgument(const Function &F,
                   const clang::NonTypeTemplateParmDecl &Parameter) const;
  /// For a variable that is not local to a thread.
  const Object &object(const clang::ValueDecl &D);
  /// An integer that stands for a class in the vtable pointer of its objects.
  int64_t classTag(const clang::CXXRecordDecl &Class);
  FunctionModel modelOf(const clang::FunctionDecl &D);
  /// The first parse error in \p Range, if any.
  clang::SourceLocation firstErrorIn(clang::SourceRange Range) const;
  /// Enters \p Range into the table of source spans.
  SourceSpan span(clang::SourceRange Range);
  clang::SourceRange range(SourceSpan Span) const { return Spans[Span.Index]; }
  Location locate(SourceSpan Span) const;
  /// Copies a string into storage that lives as long as the IR.
  llvm::StringRef save(const llvm::Twine &Text) { return Strings.save(Text); }

  clang::ASTContext &Context;
  const unsigned WarpSize;
  TypeLayout Types;
  SourceIndex Index;
  Annotations Comments;
  /// For Function::Omitted. They are locations in files, not in macros.
  std::set<clang::SourceLocation> Omitted;

private:
  llvm::StringMap<FunctionModel> Models;
  /// Offsets by file.
  std::map<clang::FileID, std::set<unsigned>> Errors;
  std::vector<clang::SourceRange> Spans = {{}};
  Storage Bodies;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Strings{Arena};
  llvm::DenseMap<const clang::Decl *, std::unique_ptr<Function>> Functions;
  llvm::DenseMap<const Function *, const clang::FunctionDecl *> Decls;
  llvm::DenseMap<const Function *, const clang::TemplateArgumentList *>
      TemplateArguments;
  llvm::DenseMap<const clang::Decl *, std::unique_ptr<Object>> Objects;
  int64_t StaticSharedCount = 0;
  llvm::DenseMap<const clang::Decl *, int64_t> ClassTags;
};

} // namespace synclint

#endif
