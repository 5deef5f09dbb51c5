//===- LeftOutCode.h - GPU code that #if left out of a parse ----*- C++ -*-===//

#ifndef SYNCLINT_FRONTEND_ARCH_LEFTOUTCODE_H
#define SYNCLINT_FRONTEND_ARCH_LEFTOUTCODE_H

#include "Core/ParseLog.h"
#include "Core/Result.h"
#include "Frontend/Arch/UserSource.h"
#include "Frontend/Command/Flags.h"

namespace synclint {

/// A conditional region that was not compiled, though the one around it was.
/// It outlasts the parse.
struct LeftOutRegion {
  /// Its directive.
  Location Where;
  /// Where its text starts.
  unsigned Offset = 0;
  /// The kernels that it defines or includes: the place and name of each.
  std::vector<Note> Kernels;
  bool HasSyncPoint = false;
  bool DependsOnArchitecture = false;
  /// Whether a header that is missing was included before it.
  bool FollowsMissingHeader = false;
  /// The macros that decide it and that nothing defines, but a build could.
  std::vector<std::string> UndefinedMacros;
  /// Sets of -D flags, any one of which may have it compiled.
  std::vector<std::vector<std::string>> Definitions;
  /// Such as "nothing defines 'USE_CUDA'; pass -DUSE_CUDA to check it".
  std::string Cause;

  /// Valid only during the parse. Its Assumption is not filled in.
  ParseLog::Omission Omitted;
};

/// Leaves out `#if 0`, which is a comment, and regions that can hold no kernel,
/// no sync point and no call.
std::vector<LeftOutRegion> findLeftOutCode(const Compilation &Unit,
                                           const UserSource &Source,
                                           const CompileFlags &Flags);

} // namespace synclint

#endif
