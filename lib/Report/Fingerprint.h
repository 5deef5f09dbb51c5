//===- Fingerprint.h - Names a finding across edits -------------*- C++ -*-===//
//
// Baselines and code scanning services store these digests, so what goes into
// them must not change between releases.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_REPORT_FINGERPRINT_H
#define SYNCLINT_REPORT_FINGERPRINT_H

#include "Report/Report.h"
#include "Report/Sources.h"

namespace synclint {

/// A digest of the code on the line of \p Where, whatever its spacing and
/// comments.
std::string digestLine(const Location &Where, Sources &Files);

/// A digest of the code of the sync point and of the branch that causes
/// \p Found. Positions, file names and wording play no part.
std::string digestCode(const Finding &Found, Sources &Files);

/// Makes names that differ from each other and do not change when lines move.
class Fingerprinter {
public:
  explicit Fingerprinter(Sources &Files) : Files(Files) {}

  std::string next(const Finding &Found);
  std::string next(const Note &Text);

private:
  std::string next(const Location &Where, llvm::StringRef Identity);

  Sources &Files;
  llvm::StringMap<unsigned> Occurrences;
};

void assignFingerprints(Report &Run, Sources &Files);

} // namespace synclint

#endif
