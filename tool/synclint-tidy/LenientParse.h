//===- LenientParse.h - Another tool's parse of GPU code --------*- C++ -*-===//
//
// A frontend plugin that makes clangd and clang-tidy read CUDA and HIP as the
// command line does, and logs the parse for the checks.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_TIDY_LENIENTPARSE_H
#define SYNCLINT_TIDY_LENIENTPARSE_H

#include "Core/ParseLog.h"

namespace synclint {

/// The log of the parse that has just ended on this thread.
ParseLog takeParseLog();

} // namespace synclint

#endif
