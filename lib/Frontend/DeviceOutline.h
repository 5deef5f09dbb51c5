//===- DeviceOutline.h - Which code could change a verdict ------*- C++ -*-===//
//
// Judges code that was not compiled, so it goes by words, and takes a name for
// every function of that name. Where there is an AST, that says which functions
// the kernels reach.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_DEVICEOUTLINE_H
#define SYNCLINT_FRONTEND_DEVICEOUTLINE_H

#include "Frontend/CodeTraits.h"
#include "Frontend/DeclarationsInUse.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace synclint {

class DeviceOutline {
public:
  /// \p Uncompiled is the code that only other architectures see.
  DeviceOutline(clang::ASTContext &Context, llvm::ArrayRef<WrittenDecl> Written,
                const UserSource &Source,
                llvm::ArrayRef<llvm::ArrayRef<RawToken>> Uncompiled,
                const Options &Opts);

  /// Whether \p Code only leads to a trap, as for an unsupported architecture.
  bool isDeadEnd(llvm::ArrayRef<RawToken> Code) const;

  /// Whether all the kernels that sync can only end in a trap, on an
  /// architecture that does not see the code in \p Unseen.
  bool allKernelsTrap(llvm::ArrayRef<llvm::ArrayRef<RawToken>> Unseen) const;

  /// Whether \p Code could bring a kernel of its own.
  bool mayAddKernel(const UserFile &File, llvm::ArrayRef<RawToken> Code) const;

  /// Whether \p Code could hold a sync point that is checked, or decide one.
  bool matters(const UserFile &File, llvm::ArrayRef<RawToken> Code) const;
  /// Whether leaving out code that matters could change a verdict too.
  bool absenceMatters(llvm::ArrayRef<RawToken> Code, bool IsInAST) const;
  /// As matters, for whatever a value that is computed at \p Place decides.
  bool valueMatters(const RawToken &Place) const;
  bool warpSizeMatters() const;

private:
  /// A function as it is written, with all its instantiations.
  struct Function {
    const WrittenDecl *Written;
    llvm::ArrayRef<RawToken> Tokens;
    Traits Own;
    llvm::SetVector<Function *> Callees;
    /// The globals that it reads, and those that they are computed from.
    llvm::DenseSet<const clang::VarDecl *> Constants;
    bool IsCompiled = false;
    bool IsCalled = false;
    bool MaySync = false;
    /// It may sync, or computes something for a function that may.
    bool Feeds = false;
  };

  void add(const WrittenDecl &Written,
           std::vector<const clang::FunctionDecl *> &Roots);
  const clang::FunctionDecl &load(const WrittenDecl &Written) const {
    return *llvm::cast<clang::FunctionDecl>(Written.Declared.get(Precompiled));
  }
  Function *functionAt(const RawToken &Place) const;
  Function *functionAround(llvm::ArrayRef<RawToken> Code) const;
  Function *functionOf(const clang::FunctionDecl &F) const;
  Traits traitsOf(llvm::ArrayRef<RawToken> Code) const {
    return synclint::traitsOf(Code, Source, Opts);
  }
  void followCalls(llvm::ArrayRef<const clang::FunctionDecl *> Roots);
  void followNames(llvm::ArrayRef<llvm::ArrayRef<RawToken>> Uncompiled);
  bool isInIdleClass(const RawToken &Place,
                     const llvm::DenseSet<llvm::StringRef> &Words) const;
  void propagate();
  bool alwaysTraps(const Function &F,
                   llvm::ArrayRef<llvm::ArrayRef<RawToken>> Unseen,
                   llvm::DenseMap<const Function *, bool> &Known) const;
  bool absenceMatters(const Function &F) const;
  bool callsSync(const Traits &Code) const;

  const clang::SourceManager &Sources;
  clang::ExternalASTSource *Precompiled;
  const UserSource &Source;
  const Options &Opts;
  DeclarationsInUse InUse;
  std::deque<Function> Functions;
  /// By their last token.
  std::map<const RawToken *, Function *> ByEnd;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Function *, 1>> ByName;
  llvm::SetVector<Function *> Reached;
  /// Names that only some architectures declare, in code that may sync.
  llvm::DenseSet<llvm::StringRef> SyncingNames;
  /// The words of the declarations that the AST lacks.
  llvm::DenseSet<llvm::StringRef> NamedElsewhere;
  /// The words of the functions that feed a sync point.
  llvm::DenseSet<llvm::StringRef> FeedingWords;
};

} // namespace synclint

#endif
