//===- Session.cpp - What outlives one parse in another tool --------------===//

#include "synclint-tidy/Session.h"

using namespace llvm;

namespace synclint {

Session &Session::get() {
  static Session Instance;
  return Instance;
}

void Session::addRespellings(const std::string &Header, Respellings Texts) {
  std::scoped_lock Lock(Mutex);
  RespellingsByHeader[Header] = std::move(Texts);
}

Respellings Session::respellingsFor(ArrayRef<std::string> ForcedHeaders) {
  std::scoped_lock Lock(Mutex);
  for (const std::string &Header : ForcedHeaders)
    if (auto Found = RespellingsByHeader.find(Header);
        Found != RespellingsByHeader.end())
      return Found->second;
  return {};
}

void Session::noteParse(const std::string &File, bool IsPreamble,
                        bool HasErrors) {
  std::scoped_lock Lock(Mutex);
  if (HasErrors)
    ParsesWithErrors.emplace(File, IsPreamble);
  else
    ParsesWithErrors.erase({File, IsPreamble});
}

bool Session::lastParseHadErrors(const std::string &File) {
  std::scoped_lock Lock(Mutex);
  return ParsesWithErrors.contains({File, true}) ||
         ParsesWithErrors.contains({File, false});
}

void Session::useRepository(const Repository &Fresh,
                            function_ref<void(Repository &)> Use) {
  std::scoped_lock Lock(RepositoryMutex);
  Use(Repositories.try_emplace(Fresh.root(), Fresh).first->second);
}

void Session::forgetRepositories() {
  std::scoped_lock Lock(RepositoryMutex);
  Repositories.clear();
}

} // namespace synclint
