//===- SourceIndex.h - The user's functions and their uses ------*- C++ -*-===//

#ifndef SYNCLINT_LOWERING_AST_SOURCEINDEX_H
#define SYNCLINT_LOWERING_AST_SOURCEINDEX_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/MapVector.h"

namespace synclint {

/// One walk over everything outside system headers. Few kernels need to know
/// what is in the bodies, so most are read at the first such question.
class SourceIndex {
public:
  struct Use {
    /// The function whose text holds it, which is never a lambda. Null in the
    /// initializer of a global.
    const clang::FunctionDecl *Owner;
    /// The innermost function, which may be a lambda.
    const clang::FunctionDecl *Innermost;
    bool IsCall;
  };

  /// Covers the traversal scope.
  SourceIndex(clang::ASTContext &Context, bool HasErrors);

  /// Patterns and instantiations too, but no lambdas, and methods of local
  /// classes only in the main file's patterns.
  llvm::ArrayRef<const clang::FunctionDecl *> definitions() const {
    return Definitions;
  }
  /// The definitions, with all lambdas and methods of local classes. From now
  /// on, addressTaken also covers the patterns of device code.
  std::vector<const clang::FunctionDecl *> allFunctions();
  /// The instantiations of kernels that are written in system headers.
  llvm::ArrayRef<const clang::FunctionDecl *> libraryKernels() const {
    return LibraryKernels;
  }
  /// Whether \p F is the call operator of an object that host code makes for
  /// the device, or hands to a library. Valid after allFunctions.
  bool isHandedOver(const clang::FunctionDecl &F) const;
  /// Whether \p F is a pattern from which a definition was made.
  bool isInstantiated(const clang::FunctionDecl &F) const {
    return Instantiated.contains(F.getCanonicalDecl());
  }
  /// Leaves out the direct calls of device functions, the patterns of device
  /// code in headers, and device code that cannot launch a kernel.
  llvm::ArrayRef<Use> usesOf(const clang::FunctionDecl &F);
  /// Those for which usesOf has an answer.
  std::vector<const clang::FunctionDecl *> usedFunctions();
  /// What a pointer to a function can point to.
  llvm::ArrayRef<const clang::FunctionDecl *> addressTaken();
  llvm::ArrayRef<const clang::CXXRecordDecl *> polymorphicClasses();
  /// The patterns of functions and methods with this name.
  llvm::ArrayRef<const clang::FunctionDecl *>
  templatesNamed(clang::DeclarationName Name);

private:
  bool isInMainFile(const clang::Decl &D) const;
  void read(std::vector<const clang::FunctionDecl *> &Functions, bool ForUses);
  void addDecl(const clang::Decl &D);
  void addLibraryKernels(const clang::Decl &D);
  void addFunction(const clang::FunctionDecl &F);
  void addBody(const clang::FunctionDecl &F);
  void addStmt(const clang::Stmt *Root, Use Place);
  void addLambda(const clang::LambdaExpr &Lambda, Use Place);
  void addHandOver(const clang::Stmt &Call);
  void addUse(const clang::Decl *Target, Use Place);

  const clang::SourceManager &Sources;
  /// An error stops instantiation, so patterns stand in for their instances.
  const bool HasErrors;
  /// Only relocatable code launches kernels from the device.
  const bool DeviceMayLaunch;
  llvm::DenseSet<const clang::Decl *> Seen, Instantiated, HandedOver;
  std::vector<const clang::FunctionDecl *> Definitions, Nested, LibraryKernels;
  /// Those whose bodies are yet to be read.
  std::vector<const clang::FunctionDecl *> MayLaunch, DeviceOnly,
      DevicePatterns;
  /// Callers hold on to the lists, so each stage adds to fewer of them.
  enum { Declarations, Launches, Addresses } Stage = Declarations;
  std::vector<const clang::CXXRecordDecl *> Polymorphic;
  llvm::SetVector<const clang::FunctionDecl *> AddressTaken;
  llvm::MapVector<const clang::FunctionDecl *, llvm::SmallVector<Use, 1>> Uses;
  llvm::DenseMap<clang::DeclarationName,
                 llvm::SmallVector<const clang::FunctionDecl *, 1>>
      Templates;
};

} // namespace synclint

#endif
