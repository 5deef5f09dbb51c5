//===- CheckPages.cpp - The manual page of each check ---------------------===//

#include "Report/CheckPages.h"
#include "llvm/ADT/StringSwitch.h"

namespace synclint {

llvm::StringRef checkPage(Check Id) {
  return llvm::StringSwitch<llvm::StringRef>(checkInfo(Id).Name)
#include "CheckPages.inc"
      .DefaultUnreachable("a check has no page in docs/checks");
}

} // namespace synclint
