//===- LeadingIncludes.h - The includes that a file starts with -*- C++ -*-===//
//
// Nothing of the file itself comes before them, so it means the same to read
// them ahead of the file and to blank them in it. Then they can be precompiled,
// and outlast an edit.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_FRONTEND_PRECOMPILE_LEADINGINCLUDES_H
#define SYNCLINT_FRONTEND_PRECOMPILE_LEADINGINCLUDES_H

#include "Frontend/Command/Flags.h"
#include <map>

namespace synclint {

struct LeadingIncludes {
  /// The path and text of headers that have them, in order. Each stands beside
  /// the file that it was taken from, so that it finds the same headers. There
  /// are none if only libraries are included.
  std::vector<std::pair<std::string, std::string>> Headers;
  /// The files that they were taken from, with blanks in their place, by path.
  std::map<std::string, std::string> Remainders;
};

/// A header that is found beside its includer and has a kernel is as likely to
/// be edited as \p File, so the list ends with that header's own leading
/// includes.
///
/// With \p PassConditions it goes on past an #if that holds only directives.
/// The headers then have errors if that does more than include libraries.
LeadingIncludes leadingIncludes(llvm::StringRef File, const CompileFlags &Flags,
                                llvm::vfs::FileSystem &FS, bool PassConditions);

} // namespace synclint

#endif
