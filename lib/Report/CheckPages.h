//===- CheckPages.h - The manual page of each check -------------*- C++ -*-===//

#ifndef SYNCLINT_REPORT_CHECKPAGES_H
#define SYNCLINT_REPORT_CHECKPAGES_H

#include "Core/Check.h"

namespace synclint {

/// The Markdown of docs/checks/NAME.md.
llvm::StringRef checkPage(Check Id);

} // namespace synclint

#endif
