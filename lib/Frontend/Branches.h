//===- Branches.h - Which code each architecture sees -----------*- C++ -*-===//
//
// A condition may depend on the architecture through any number of macros, so
// the only sure way to evaluate it is to preprocess. That is cheap if all but
// the directives of the user's files is left out. Each branch of a condition is
// replaced by its number, and the numbers that come out are the branches that
// an architecture sees.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_BRANCHES_H
#define SYNCLINT_FRONTEND_BRANCHES_H

#include "Frontend/UserSource.h"
#include "llvm/ADT/BitVector.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace synclint {

struct Branch {
  enum class Kind : uint8_t {
    /// From a conditional directive to the next one at its depth. A missing
    /// #else counts as an empty one.
    Conditional,
    /// The truth of `__CUDA_ARCH__ >= N` in an expression of C++.
    Comparison,
    /// An #error directive.
    Refusal,
  };

  Kind What;
  const UserFile *File;
  /// Includes the branches that are nested in it.
  llvm::ArrayRef<RawToken> Tokens;
  /// The other branches of its condition, by index.
  llvm::SmallVector<size_t, 1> Alternatives;
};

class Branches {
public:
  /// \p PP is at the end of the parse that read \p Source.
  Branches(const UserSource &Source, clang::Preprocessor &PP);

  llvm::ArrayRef<Branch> all() const { return List; }

  /// The branches that are compiled, given the architectureMacros().
  llvm::BitVector seenWith(llvm::ArrayRef<std::string> Macros) const;

private:
  void addFile(const UserFile &File);
  void addComparison(const UserFile &File, llvm::ArrayRef<RawToken> Code);
  size_t addBranch(Branch::Kind What, const UserFile &File,
                   llvm::ArrayRef<RawToken> Tokens);
  void closeCondition(const UserFile &File, llvm::ArrayRef<size_t> Written,
                      bool HasElse);
  void addLine(llvm::ArrayRef<RawToken> Directive);
  void addDefinitions();

  const UserSource &Source;
  clang::Preprocessor &PP;
  std::vector<Branch> List;
  /// The macros that conditions depend on.
  llvm::DenseSet<llvm::StringRef> Tested;
  std::string Script;
};

} // namespace synclint

#endif
