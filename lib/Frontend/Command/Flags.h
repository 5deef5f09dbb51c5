//===- Flags.h - Reads nvcc, hipcc and Clang command lines ------*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_COMMAND_FLAGS_H
#define SYNCLINT_FRONTEND_COMMAND_FLAGS_H

#include "Frontend/Command/Architecture.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace synclint {

/// The part of a compile command that changes what the source means.
struct CompileFlags {
  /// Macros, include paths and language options, as Clang spells them. A path
  /// is absolute and follows its flag as an argument of its own.
  std::vector<std::string> ClangFlags;
  /// Such as "c++17". Empty if the command names none.
  std::string Standard;
  /// One for each device pass, such as "sm_90" and "gfx942", without repeats.
  std::vector<std::string> Architectures;
  /// "all" or "all-major" from -arch, whose passes depend on the toolkit.
  std::string ArchitectureSet;
  /// What -x, the compiler's name or the architectures say the language is.
  std::optional<Dialect> Language;
  /// From --cuda-path.
  std::optional<std::string> CudaPath;
  /// The compiler, if the command names one.
  std::string Compiler;
  /// Set by -nocudainc and -nogpuinc.
  bool HideToolkit = false;
  /// Set by -dlink: the command links objects, and reads no source.
  bool LinksDeviceCode = false;

  /// The paths that follow any of these flags, in order.
  std::vector<std::string>
  pathsAfter(llvm::ArrayRef<llvm::StringRef> Names) const;

  bool operator==(const CompileFlags &) const = default;
};

/// Reads the flags of nvcc, hipcc or Clang, in any mixture. \p Args may be a
/// whole command, with the compiler, inputs and outputs. Options files are read
/// from \p FS, relative to \p WorkingDirectory. nvcc's flags in the environment
/// count for nvcc, and with \p DefaultsToNvcc also if no compiler is named.
llvm::Expected<CompileFlags> translateFlags(llvm::ArrayRef<std::string> Args,
                                            llvm::StringRef WorkingDirectory,
                                            llvm::vfs::FileSystem &FS,
                                            bool DefaultsToNvcc = false);

/// A word of a command that is neither a flag nor the value of a known one.
struct Operand {
  llvm::StringRef Word;
  /// It follows a flag of which we do not know whether it takes a value.
  bool MayBeValue;
};

std::vector<Operand> findOperands(llvm::ArrayRef<std::string> Args);

} // namespace synclint

#endif
