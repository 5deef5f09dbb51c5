//===- Libraries.h - The library headers that a file uses -------*- C++ -*-===//
//
// Most of a parse goes on the C++ library and the toolkit. Files include those
// in any order and between their own declarations, so no two have a prefix in
// common that could be precompiled. The library headers that a file includes
// are therefore read first, in one fixed order. That happens with and without a
// cache, which so cannot change an answer. The rare file that minds shows it by
// its errors, and is parsed again as it is written.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_COMMAND_LIBRARIES_H
#define SYNCLINT_FRONTEND_COMMAND_LIBRARIES_H

#include "Frontend/Command/Flags.h"

namespace synclint {

/// The texts of headers that include what a file uses. Each may be empty.
struct LibraryLayers {
  /// The C++ library, which is the same for every architecture.
  std::string Standard;
  /// The GPU libraries, the slowest to parse first, so that files which differ
  /// only in quick ones share the rest.
  std::array<std::string, 3> Gpu;
};

LibraryLayers libraryLayers(llvm::StringRef File, const CompileFlags &Flags,
                            llvm::vfs::FileSystem &FS);

/// The lines that include a header if there is one of that name.
std::string includeIfPresent(llvm::StringRef Name);

/// Whether a macro is likely to be meant for libraries. A wrong guess only
/// costs time.
bool isLibraryMacro(llvm::StringRef Name);

/// A header that declares most of the library to which \p Name belongs, or
/// nothing if synclint has no stand-in for that library.
llvm::StringRef umbrellaHeader(llvm::StringRef Name);

/// The header that usually declares \p Name, or nothing.
llvm::StringRef headerDeclaring(llvm::StringRef Name, Dialect Language);

} // namespace synclint

#endif
