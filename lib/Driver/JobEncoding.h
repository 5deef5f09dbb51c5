//===- JobEncoding.h - Jobs and their results as bytes ----------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_JOBENCODING_H
#define SYNCLINT_DRIVER_JOBENCODING_H

#include "Driver/Job.h"

namespace synclint {

/// Paths below \p Root, wherever they stand in a string, are written relative
/// to it. Root may be empty.
std::string encodeResult(const JobResult &Checked, llvm::StringRef Root = "");

std::optional<JobResult> decodeResult(llvm::StringRef Bytes,
                                      llvm::StringRef Root = "");

/// All of \p Work that can change its result.
std::string encodeJob(const Job &Work, llvm::StringRef Root);

} // namespace synclint

#endif
