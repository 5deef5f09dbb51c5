//===- Dependencies.h - What a parse learned from the disk ------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_FILES_DEPENDENCIES_H
#define SYNCLINT_FRONTEND_FILES_DEPENDENCIES_H

#include "Frontend/Files/Repository.h"
#include "Support/Serialize.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <cstdint>
#include <map>
#include <optional>
#include <set>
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

  bool wasRead() const { return Asked == Question::Contents && Answer != 0; }

  auto operator<=>(const Dependency &) const = default;
};

SYNCLINT_MEMBERS(Dependency, Asked, Path, Answer)

/// Asks each question once, however many files depend on it. Use a new checker
/// after changing a file.
class DependencyChecker {
public:
  /// Whether a parse would get the same answers now.
  bool stillHold(llvm::ArrayRef<Dependency> Dependencies);

private:
  uint64_t answer(Dependency::Question Asked, const std::string &Path);

  std::map<std::pair<Dependency::Question, std::string>, uint64_t> Answers;
  std::map<std::string, Repository> Repositories;
};

/// The real file system, which notes all that it is asked.
class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  RecordingFileSystem();

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Path,
                                          std::error_code &EC) override;

  /// Repository::filesNamed(), noted too.
  llvm::ArrayRef<std::string> filesNamed(Repository &Repo,
                                         llvm::StringRef Name);

  /// Notes what was learned earlier, as by the parse of a precompiled header.
  void add(llvm::ArrayRef<Dependency> Dependencies);

  /// What \p Work asks, which is not noted otherwise.
  std::vector<Dependency> recordSeparately(llvm::function_ref<void()> Work);

  std::vector<Dependency> dependencies() const {
    return {Recorded.begin(), Recorded.end()};
  }

private:
  void record(Dependency::Question Asked, const llvm::Twine &Path,
              uint64_t Answer);

  /// A file that changes during a parse is here twice, and so never holds.
  std::set<Dependency> Recorded;
};

/// The environment variables that change a parse, and their values.
std::string environmentKey();

} // namespace synclint

#endif
