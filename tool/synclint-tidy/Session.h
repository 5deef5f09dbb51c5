//===- Session.h - What outlives one parse in another tool ------*- C++ -*-===//
//
// clangd and clang-tidy ask for a command, and later parse with it. They pass
// nothing else along, so what a parse needs besides is kept here. clangd calls
// all of this from many threads.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_TIDY_SESSION_H
#define SYNCLINT_TIDY_SESSION_H

#include "Frontend/Files/Repository.h"
#include "synclint-tidy/RespeltSources.h"
#include <mutex>
#include <set>

namespace synclint {

class Session {
public:
  static Session &get();

  /// A parse whose command includes \p Header by force is to get \p Texts.
  void addRespellings(const std::string &Header, Respellings Texts);
  Respellings respellingsFor(llvm::ArrayRef<std::string> ForcedHeaders);

  /// An editor parses the includes at the start of a file apart from the rest.
  void noteParse(const std::string &File, bool IsPreamble, bool HasErrors);
  bool lastParseHadErrors(const std::string &File);

  /// Lends out the one Repository with the root of \p Fresh, so that each edit
  /// need not list its files again.
  void useRepository(const Repository &Fresh,
                     llvm::function_ref<void(Repository &)> Use);
  void forgetRepositories();

private:
  std::mutex Mutex, RepositoryMutex;
  std::map<std::string, Respellings> RespellingsByHeader;
  std::set<std::pair<std::string, bool>> ParsesWithErrors;
  std::map<std::string, Repository> Repositories;
};

} // namespace synclint

#endif
