//===- Coverage.cpp - What the parses of a file have left unread ----------===//

#include "Pipeline/Coverage.h"

using namespace llvm;

namespace synclint {

/// How many sets of macros are tried for one region.
constexpr size_t MaxAttempts = 12;

/// Whether the flags settle that the region is not compiled.
bool Coverage::isLeftOutByBuild(const LeftOutRegion &Region) const {
  if (Region.UndefinedMacros.empty() && Region.DependsOnArchitecture)
    return !Flags.Architectures.empty();
  const bool HasWholeCommand = !Flags.Compiler.empty();
  return HasWholeCommand &&
         (Region.UndefinedMacros.empty() || !Region.FollowsMissingHeader);
}

void Coverage::addLeftOut(ParsedFile &File, const Target &Parsed) {
  for (LeftOutRegion &Region :
       findLeftOutCode(*File.Unit, *File.Source, Flags)) {
    ParseLog::Omission Omitted = std::exchange(Region.Omitted, {});
    Omitted.Assumption =
        "the code under this directive has a sync point and is not built, as " +
        Region.Cause;
    // Each of its kernels gets a report instead.
    Omitted.HasSyncPoint &= Region.Kernels.empty();
    if (!isLeftOutByBuild(Region))
      File.Unit->Log.Omissions.push_back(std::move(Omitted));
    LeftOut.try_emplace({Region.Where.File, Region.Where.Offset},
                        Pending{Region, Parsed});
  }
}

void Coverage::addCompiled(const UserSource &Source) {
  for (const ConditionalRegion &Region : Source.regions())
    if (Region.IsCompiled)
      Compiled.emplace(Region.File->Name,
                       Region.File->offsetOf(Region.Directive.front()));
}

std::optional<std::vector<std::string>>
Coverage::nextDefinitions(FileParser &Parser, bool HasGpuCode) {
  for (auto &[Region, Parsed, WasTried] : make_second_range(LeftOut)) {
    // A name that starts with `_` is the platform's, and no header defines it.
    const bool MayBeConfigured =
        Region.FollowsMissingHeader &&
        any_of(Region.UndefinedMacros,
               [](StringRef Macro) { return !Macro.starts_with("_"); });
    const bool IsWanted =
        !Region.Kernels.empty() ||
        (Region.HasSyncPoint && (MayBeConfigured || !HasGpuCode));
    if (!IsWanted || isCompiled(Region.Where) || isLeftOutByBuild(Region) ||
        std::exchange(WasTried, true))
      continue;
    for (const std::vector<std::string> &More :
         ArrayRef(Region.Definitions).take_front(MaxAttempts)) {
      Target Guess = Parsed;
      append_range(Guess.Definitions, More);
      if (std::optional<TokenDigest> Tokens =
              expectedToOptional(Parser.scan(Guess));
          Tokens && Tokens->compiles(Region.Where.File, Region.Offset))
        return Guess.Definitions;
    }
  }
  return std::nullopt;
}

void Coverage::report(Result &Into) const {
  erase_if(Into.Kernels, [&](const KernelReport &Entry) {
    return !Entry.IsKernel && isCompiled(Entry.Where);
  });
  for (KernelReport &Kernel : Into.Kernels) {
    erase_if(Kernel.Assumptions,
             [&](const Note &Each) { return isCompiled(Each.Where); });
    if (Kernel.Status == Outcome::CheckedOnAssumptions &&
        Kernel.Assumptions.empty())
      Kernel.Status = Outcome::Checked;
  }

  const bool HasKernels =
      any_of(Into.Kernels, std::mem_fn(&KernelReport::IsKernel));
  for (const Pending &Each : make_second_range(LeftOut)) {
    const LeftOutRegion &Region = Each.Region;
    if (Region.Kernels.empty() || isCompiled(Region.Where))
      continue;
    if (isLeftOutByBuild(Region)) {
      Into.Remarks.push_back(
          {Region.Where,
           "the build leaves out the kernels under this directive"});
      continue;
    }
    for (const auto &[Where, Name] : Region.Kernels) {
      KernelReport &Kernel =
          Into.Kernels.emplace_back(KernelReport{Name, Where});
      // With no other kernel, this one is surely meant to be built.
      if (HasKernels || Region.DependsOnArchitecture) {
        Kernel.Status = Outcome::CheckedOnAssumptions;
        Kernel.Assumptions = {
            {Region.Where, "it is not built, as " + Region.Cause}};
      } else {
        Kernel.Status = Outcome::NotAnalysed;
        Kernel.Reason = {Region.Where,
                         "this code is left out, as " + Region.Cause};
      }
    }
  }
}

} // namespace synclint
