//===- Coverage.h - What the parses of a file have left unread --*- C++ -*-===//
//
// No one parse reads all of a file. This keeps track of the conditional regions
// with GPU code, so that each is read by some parse or else reported.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_PIPELINE_COVERAGE_H
#define SYNCLINT_PIPELINE_COVERAGE_H

#include "Frontend/Arch/LeftOutCode.h"
#include "Pipeline/FileParser.h"

namespace synclint {

class Coverage {
public:
  explicit Coverage(const CompileFlags &Flags) : Flags(Flags) {}

  /// Notes what a parse for \p Parsed left out, and tells the analysis of it
  /// through the parse's log.
  void addLeftOut(ParsedFile &File, const Target &Parsed);
  /// Notes that the code which a parse compiled has been accounted for.
  void addCompiled(const UserSource &Source);

  /// Macros under which \p Parser would read a region that a build may well
  /// compile, and that no parse has read. Each region is tried once.
  /// \p HasGpuCode says whether the parses so far found any.
  std::optional<std::vector<std::string>> nextDefinitions(FileParser &Parser,
                                                          bool HasGpuCode);

  /// Withdraws the assumptions on regions that another parse has read, and
  /// reports the kernels that none has.
  void report(Result &Into) const;

private:
  struct Pending {
    LeftOutRegion Region;
    /// The first parse that left it out.
    Target Parsed;
    bool WasTried = false;
  };
  using Place = std::pair<std::string, unsigned>;

  bool isCompiled(const Location &Directive) const {
    return Compiled.contains({Directive.File, Directive.Offset});
  }
  bool isLeftOutByBuild(const LeftOutRegion &Region) const;

  const CompileFlags &Flags;
  /// Both are by the place of a region's directive.
  std::map<Place, Pending> LeftOut;
  std::set<Place> Compiled;
};

} // namespace synclint

#endif
