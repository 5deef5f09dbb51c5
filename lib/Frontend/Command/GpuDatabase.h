//===- GpuDatabase.h - GPU builds as Clang can parse them -------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_COMMAND_GPUDATABASE_H
#define SYNCLINT_FRONTEND_COMMAND_GPUDATABASE_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace synclint {

/// Whether the file is CUDA or HIP, going by its name, its flags and, for a C++
/// source or a header, its text.
bool isGpuCommand(const clang::tooling::CompileCommand &Command);

/// Whether this is nvcc's -dlink step, which some databases list.
bool isDeviceLink(const clang::tooling::CompileCommand &Command);

/// Turns an nvcc, hipcc or Clang command into a Clang command that parses the
/// file for one device architecture: the newest that it names. A loose file
/// needs only Filename and Directory. The built-in headers are looked for under
/// \p PreludeRoot; see Preludes.h.
llvm::Expected<clang::tooling::CompileCommand>
toDeviceCommand(const clang::tooling::CompileCommand &Command,
                llvm::StringRef PreludeRoot);

} // namespace synclint

#endif
