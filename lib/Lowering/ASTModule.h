//===- ASTModule.h - A translation unit as a module of IR -------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_ASTMODULE_H
#define SYNCLINT_LOWERING_ASTMODULE_H

#include "Core/Linking.h"
#include "IR/Reader.h"
#include "Lowering/AST/Annotations.h"
#include "Lowering/AST/SourceIndex.h"
#include "Lowering/AST/TypeLayout.h"
#include "llvm/Support/StringSaver.h"

namespace synclint {

/// What the user says that a function does.
struct FunctionModel {
  std::optional<Scope> Barrier, UniformResult;
};

/// Owns all that is lowered from one translation unit, or imported into it.
class ASTModule final : public Module {
public:
  /// A place that names a function.
  struct Use {
    /// The function whose text holds it, which is never a lambda, and the
    /// innermost one, which may be. Null if the use cannot be followed.
    Function *Owner = nullptr, *Innermost = nullptr;
    bool IsCall = false;
  };

  /// \p Models is keyed by qualified or plain name. \p Errors are the places
  /// where Clang reported an error.
  ASTModule(clang::ASTContext &Context, llvm::StringMap<FunctionModel> Models,
            llvm::ArrayRef<clang::SourceLocation> Errors);

  /// Call before anything is lowered. \p Given must outlive the module.
  llvm::Error link(const Imports &Given);

  Function &define(Function &F) override;
  unsigned warpSize() const override { return WarpSize; }

  /// Does not lower it yet.
  Function &function(const clang::FunctionDecl &D);
  bool isLowered(const clang::FunctionDecl &D) const {
    const auto Found = Functions.find(D.getCanonicalDecl());
    return Found != Functions.end() && Found->second->Defined;
  }
  /// The definition if there is one. For a template's instance that has none,
  /// that of the pattern. An imported function has one only if the translation
  /// unit calls it.
  const clang::FunctionDecl &declOf(const Function &F) const;
  /// Null unless \p F is imported.
  const ExportedCode *originOf(const Function &F) const {
    return Origins.lookup(&F);
  }
  const FunctionLinkage &linkageOf(const Function &F);
  bool isLambda(const Function &F) const;
  bool isUsedByHostPass(const Function &F) const {
    return UsedByHostPass.contains(&F);
  }
  /// In the translation unit and in its imports. See SourceIndex::usesOf.
  llvm::SmallVector<Use> usesOf(const Function &F);
  /// The value of a parameter of the template whose pattern stands for \p F.
  std::optional<int64_t>
  templateArgument(const Function &F,
                   const clang::NonTypeTemplateParmDecl &Parameter) const;
  /// For a variable that is not local to a thread.
  const Object &object(const clang::ValueDecl &D);
  /// The objects so far that other files can name.
  const std::map<std::string, Object *> &sharedVariables() const {
    return SharedVariables;
  }
  /// An integer that stands for a class in the vtable pointer of its objects.
  int64_t classTag(const clang::CXXRecordDecl &Class);
  FunctionModel modelOf(const clang::FunctionDecl &D);
  /// The first parse error in \p Range, if any.
  clang::SourceLocation firstErrorIn(clang::SourceRange Range) const;
  /// Enters \p Range into the table of source spans.
  SourceSpan span(clang::SourceRange Range);
  /// Invalid in imported code.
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
  /// See Linkage::Obscured.
  std::set<std::string> Obscured;

private:
  class Importer;

  /// Above the address of any object.
  static constexpr int64_t FirstFunctionAddress = int64_t{1} << 60;

  int64_t nextAddress() { return FirstFunctionAddress + ++FunctionCount; }
  Function &createFunction();
  /// The object that files share under \p Name, if there is one already.
  /// Otherwise \p Memory, which gets an address.
  Object &intern(Object &Memory, const std::string &Name);
  SourceSpan span(const Location &Imported);
  /// The declaration through which the translation unit can use \p F, if any.
  const clang::FunctionDecl *declNaming(const Function &F);
  void addForeignLaunches(const clang::FunctionDecl &Kernel);
  Function &lowerForeignLaunch(const ForeignLaunch &Launch, Function &Kernel);

  llvm::StringMap<FunctionModel> Models;
  /// Offsets by file.
  std::map<clang::FileID, std::set<unsigned>> Errors;
  std::vector<clang::SourceRange> Spans = {{}};
  Storage Bodies;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Strings{Arena};
  std::deque<Function> OwnFunctions;
  std::deque<Object> OwnObjects;
  int64_t FunctionCount = 0, GlobalCount = 0, StaticSharedCount = 0;
  llvm::DenseMap<const clang::Decl *, Function *> Functions;
  llvm::DenseMap<const Function *, const clang::FunctionDecl *> Decls;
  llvm::DenseMap<const Function *, const clang::TemplateArgumentList *>
      TemplateArguments;
  llvm::DenseMap<const clang::Decl *, Object *> Objects;
  std::map<std::string, Object *> SharedVariables;
  llvm::DenseMap<const clang::Decl *, int64_t> ClassTags;
  std::map<const Function *, FunctionLinkage> Linkages;

  std::vector<std::unique_ptr<TextModule>> Imported;
  llvm::DenseMap<const Function *, const ExportedCode *> Origins;
  /// By SourceSpan::Index.
  llvm::DenseMap<uint32_t, Location> ImportedPlaces;
  /// What imported code can refer to.
  std::map<LinkName, Function *> ImportedDefinitions;
  std::map<LinkName, const clang::FunctionDecl *> OwnDecls;
  llvm::DenseMap<const Function *, llvm::SmallVector<Use>> ImportedUses;
  /// Their imported uses replace those in the module's own host code.
  llvm::DenseSet<const Function *> UsedByHostPass;
  llvm::ArrayRef<ForeignLaunch> ForeignLaunches;
  /// The kernels whose foreign launches are among ImportedUses.
  llvm::DenseSet<const Function *> Launched;
};

} // namespace synclint

#endif
