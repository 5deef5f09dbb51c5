//===- Architecture.h - GPU architectures and their macros ------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_COMMAND_ARCHITECTURE_H
#define SYNCLINT_FRONTEND_COMMAND_ARCHITECTURE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace synclint {

enum class Dialect : uint8_t { CUDA, HIP };

/// "sm_90" for "compute_90", and "gfx90a" for "gfx90a:xnack-". The functions
/// below take names of this form.
std::optional<std::string> canonicalArchitecture(llvm::StringRef Name);

Dialect dialectOf(llvm::StringRef Architecture);

/// The architectures to try when a build names none, the default first.
llvm::ArrayRef<llvm::StringLiteral> usualArchitectures(Dialect Language);

/// Orders architectures by age.
bool isOlder(llvm::StringRef A, llvm::StringRef B);

/// The processor that Clang is told of. NVIDIA's differ to the parser only in
/// their macros, so one serves for all, and they can share precompiled headers.
std::string clangArchitecture(llvm::StringRef Architecture);

/// The number of lanes in a warp, given Clang's flags.
unsigned warpSize(llvm::StringRef Architecture,
                  llvm::ArrayRef<std::string> ClangFlags);

/// Whether the lanes of a warp share one program counter.
bool runsInLockstep(llvm::StringRef Architecture);

/// What the vendor's compiler defines to tell architectures apart, each as
/// NAME=VALUE.
std::vector<std::string> architectureMacros(llvm::StringRef Architecture,
                                            unsigned WarpSize);

/// Whether architectureMacros() may define this macro.
bool isArchitectureMacro(llvm::StringRef Name);

} // namespace synclint

#endif
