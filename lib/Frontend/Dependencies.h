//===- Dependencies.h - What a parse learned from the disk ------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_DEPENDENCIES_H
#define SYNCLINT_FRONTEND_DEPENDENCIES_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace synclint {

/// One question about the disk and a digest of its answer. Times and inode
/// numbers play no part, so the answer is the same on a copy of the disk.
struct Dependency {
  enum class Question : uint8_t {
    /// What is in this file?
    Contents,
    /// Is this a file, a folder or absent?
    Type,
    /// Which names are in this folder?
    Listing,
    /// Which files in this repository have this name? The path is the
    /// repository's root followed by the name.
    Namesakes,
  };

  Question Asked = Question::Contents;
  /// Absolute.
  std::string Path;
  uint64_t Answer = 0;

  auto operator<=>(const Dependency &) const = default;
};

/// A compact binary form, for a cache.
std::string encodeDependencies(llvm::ArrayRef<Dependency> Dependencies);
std::optional<std::vector<Dependency>>
decodeDependencies(llvm::StringRef Bytes);

/// Asks each question once, however many files depend on it. Use a new checker
/// after changing a file.
class DependencyChecker {
public:
  /// Whether a parse would get the same answers now.
  bool stillHold(llvm::ArrayRef<Dependency> Dependencies);

private:
  std::map<std::pair<Dependency::Question, std::string>, uint64_t> Answers;
};

/// The environment variables that change a parse, and their values.
std::string environmentKey();

} // namespace synclint

#endif
