//===- CheckList.cpp - Lists that switch checks on and off ----------------===//

#include "Config/CheckList.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace synclint {

static StringRef closestCheckName(StringRef Name) {
  return llvm::min_element(allChecks(),
                           [&](const CheckInfo &A, const CheckInfo &B) {
                             return A.Name.edit_distance(Name) <
                                    B.Name.edit_distance(Name);
                           })
      ->Name;
}

Error verifyCheckList(StringRef List) {
  clang::tidy::GlobList Globs(List);
  for (const auto &Glob : Globs.getItems()) {
    auto Matches = [&](const CheckInfo &Info) {
      return Glob.Regex.match(Info.Name);
    };
    if (!Glob.Text.empty() && none_of(allChecks(), Matches))
      return createStringError("unknown check '" + Glob.Text +
                               "'; did you mean '" +
                               closestCheckName(Glob.Text) + "'?");
  }
  return Error::success();
}

void applyCheckList(StringRef List, std::set<Check> &Enabled) {
  clang::tidy::GlobList Globs(List);
  for (const auto &Glob : Globs.getItems())
    for (const CheckInfo &Info : allChecks()) {
      if (!Glob.Regex.match(Info.Name))
        continue;
      if (Glob.IsPositive)
        Enabled.insert(Info.Id);
      else
        Enabled.erase(Info.Id);
    }
}

} // namespace synclint
