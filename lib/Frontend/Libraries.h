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

#ifndef SYNCLINT_FRONTEND_LIBRARIES_H
#define SYNCLINT_FRONTEND_LIBRARIES_H

#include "Frontend/Flags.h"

namespace synclint {

/// The texts of the headers to read before \p File, from the one that most
/// files share to the one that fewest do.
std::vector<std::string> libraryLayers(llvm::StringRef File,
                                       const CompileFlags &Flags,
                                       llvm::vfs::FileSystem &FS);

/// A header that declares most of the library to which \p Name belongs, or
/// nothing if synclint has no stand-in for that library.
llvm::StringRef umbrellaHeader(llvm::StringRef Name);

} // namespace synclint

#endif
