//===- CheckEmbedded.h - Checks source in strings and cells -----*- C++ -*-===//
//
// Host finds the sources, complete() makes C++ of each, checkFile() checks it
// as a file in memory beside its host, and the locations are traced back.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_EMBEDDED_CHECKEMBEDDED_H
#define SYNCLINT_EMBEDDED_CHECKEMBEDDED_H

#include "Embedded/Host.h"
#include "Pipeline/CheckFile.h"

namespace synclint {

/// Checks the CUDA source that Request.File holds in strings or cells, with a
/// result for each parse. Locations are in that file, or in one of its cells
/// (see Cell::fileName), and no repairs are offered. The first result has what
/// is said of the host itself. Fails as checkFile() does.
llvm::Expected<std::vector<FileResult>>
checkEmbedded(const FileRequest &Request, HostLanguage Language);

} // namespace synclint

#endif
