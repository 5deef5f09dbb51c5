//===- ClangCommand.h - Commands for Clang's own tools ----------*- C++ -*-===//

#ifndef SYNCLINT_TIDY_CLANGCOMMAND_H
#define SYNCLINT_TIDY_CLANGCOMMAND_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace synclint {

/// Rewrites the command of a CUDA or HIP file so that clang-tidy and clangd
/// parse it as synclint does. Leaves alone other commands and its own results.
llvm::Error adaptForClang(clang::tooling::CompileCommand &Command);

} // namespace synclint

#endif
