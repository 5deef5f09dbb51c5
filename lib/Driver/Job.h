//===- Job.h - The work on one file -----------------------------*- C++ -*-===//

#ifndef SYNCLINT_DRIVER_JOB_H
#define SYNCLINT_DRIVER_JOB_H

#include "Driver/SourceKind.h"
#include "Pipeline/CheckFile.h"

namespace synclint {

struct Job {
  /// Its File is absolute. Its Contents hold the file with the configured
  /// instantiations appended, if there are any.
  FileRequest Request;
  /// The real path of Request.File.
  std::string RealPath;
  SourceKind Kind = SourceKind::GpuSource;
  GpuSigns Signs;
  /// A search found it, so it may be meant only for others to include.
  bool Searched = false;
  /// It runs after the jobs of a lower depth. If the depth is not 0, it does
  /// not run at all when one of those included it.
  unsigned Depth = 0;
};

struct JobResult {
  /// Merged over the architectures.
  Result Analysis;
  /// Wrong input, such as a flag that cannot be read.
  std::vector<Note> Errors;
  /// Lines for -v.
  std::vector<std::string> Details;
  /// The result may be reused while these hold. Empty if it may not.
  std::vector<Dependency> Dependencies;
  /// The files whose code was analysed.
  std::vector<std::string> UserFiles;
  Linkage Links;
  /// What FileRequest::Export asks for.
  std::optional<ExportedCode> Exported;
};

/// Does the job in this process, which it may crash.
JobResult runJob(const Job &Work);

/// Calls \p Visit on every location in \p Checked.
void forEachLocation(JobResult &Checked,
                     llvm::function_ref<void(Location &)> Visit);

} // namespace synclint

#endif
