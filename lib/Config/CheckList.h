//===- CheckList.h - Lists that switch checks on and off --------*- C++ -*-===//

#ifndef SYNCLINT_CONFIG_CHECKLIST_H
#define SYNCLINT_CONFIG_CHECKLIST_H

#include "Core/Check.h"
#include "llvm/Support/Error.h"
#include <set>

namespace synclint {

/// Fails if a glob in \p List, which has clang-tidy's syntax, names no check.
llvm::Error verifyCheckList(llvm::StringRef List);

/// Applies each glob of \p List in turn to \p Enabled.
void applyCheckList(llvm::StringRef List, std::set<Check> &Enabled);

} // namespace synclint

#endif
