//===- DeviceOutline.h - Which code could change a verdict ------*- C++ -*-===//
//
// Judges code that was not compiled, so it goes by words: it takes anything
// that sounds like a sync point for one, and a name for every function of that
// name. Where there is an AST, that says which functions the kernels reach.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_DEVICEOUTLINE_H
#define SYNCLINT_FRONTEND_DEVICEOUTLINE_H

#include "Checks/Options.h"
#include "Frontend/UserSource.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace synclint {

/// What a stretch of code has in it, with its macros expanded.
struct Traits {
  bool Syncs = false;
  bool SyncsWarp = false;
  /// It reads something that differs between threads.
  bool Varies = false;
  /// It assigns, declares a value or jumps.
  bool Steers = false;
  llvm::DenseSet<llvm::StringRef> Words;
};

class DeviceOutline {
public:
  /// \p Varying is the code that only some architectures see.
  DeviceOutline(clang::ASTContext &Context, const UserSource &Source,
                llvm::ArrayRef<llvm::ArrayRef<RawToken>> Varying,
                const Options &Opts);

  Traits traitsOf(llvm::ArrayRef<RawToken> Code) const;

  /// Whether \p Code could hold a sync point that is checked, or decide one.
  bool matters(const UserFile &File, llvm::ArrayRef<RawToken> Code) const;
  /// Whether leaving out code that matters could change a verdict too.
  bool absenceMatters(llvm::ArrayRef<RawToken> Code) const;
  /// As matters, for whatever a value that is computed at \p Place decides.
  bool valueMatters(const RawToken &Place) const;
  bool warpSizeMatters() const;

private:
  /// A function as it is written, with all its instantiations.
  struct Function {
    const clang::FunctionDecl *Written;
    llvm::ArrayRef<RawToken> Tokens;
    Traits Own;
    llvm::SetVector<Function *> Callees;
    bool IsCompiled = false;
    bool MaySync = false;
    /// It may sync, or computes something for a function that may.
    bool Feeds = false;
  };

  void collect(const clang::Decl &D,
               std::vector<const clang::FunctionDecl *> &Roots);
  Function *functionAt(const RawToken &Place) const;
  Function *functionOf(const clang::FunctionDecl &F) const;
  llvm::ArrayRef<RawToken> tokensOf(clang::SourceRange Range) const;
  void followCalls(llvm::ArrayRef<const clang::FunctionDecl *> Roots);
  void followNames(llvm::ArrayRef<llvm::ArrayRef<RawToken>> Varying);
  void propagate();
  bool callsSync(const Traits &Code) const;

  const clang::SourceManager &Sources;
  const UserSource &Source;
  const Options &Opts;
  std::deque<Function> Functions;
  /// By their last token.
  std::map<const RawToken *, Function *> ByEnd;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Function *, 1>> ByName;
  llvm::SetVector<Function *> Reached;
  /// Names that only some architectures declare, in code that may sync.
  llvm::DenseSet<llvm::StringRef> SyncingNames;
  /// The words of the functions that feed a sync point.
  llvm::DenseSet<llvm::StringRef> FeedingWords;
};

} // namespace synclint

#endif
