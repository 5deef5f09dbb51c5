//===- Job.cpp - The work on one file -------------------------------------===//

#include "Driver/Job.h"
#include "Embedded/CheckEmbedded.h"
#include "Report/Merge.h"

using namespace llvm;

namespace synclint {

/// A result for each parse of the file itself and of the source that it embeds.
static Expected<std::vector<FileResult>> parseAll(const Job &Work,
                                                  JobResult &Checked) {
  HostLanguage Host = Work.Kind == SourceKind::Python ? HostLanguage::Python
                      : Work.Kind == SourceKind::Notebook
                          ? HostLanguage::Notebook
                          : HostLanguage::Cxx;
  std::vector<FileResult> Parts;
  if (Host != HostLanguage::Cxx || Work.Signs.InStrings)
    if (Error E = checkEmbedded(Work.Request, Host).moveInto(Parts))
      return E;
  if (Host == HostLanguage::Cxx &&
      (Work.Signs.InCode || !Work.Signs.InStrings)) {
    if (Error E = checkFile(Work.Request).moveInto(Parts.emplace_back()))
      return E;
    // What a file embeds is compiled apart, and links with nothing.
    Checked.Links = std::move(Parts.back().Links);
    Checked.Exported = std::move(Parts.back().Exported);
  }
  return Parts;
}

JobResult runJob(const Job &Work) {
  JobResult Checked;
  Expected<std::vector<FileResult>> Parts = parseAll(Work, Checked);
  if (!Parts)
    return {.Errors = {{{Work.RealPath}, toString(Parts.takeError())}}};

  ResultMerger Merger;
  std::set<Dependency> Dependencies;
  for (FileResult &Part : *Parts) {
    Merger.add(Part.Analysis);
    for (std::string &Line : Part.Details)
      if (!is_contained(Checked.Details, Line))
        Checked.Details.push_back(std::move(Line));
    Dependencies.insert(Part.Dependencies.begin(), Part.Dependencies.end());
    append_range(Checked.UserFiles, Part.UserFiles);
  }
  Checked.Analysis = Merger.take();
  if (none_of(*Parts, [](auto &Part) { return Part.Dependencies.empty(); }))
    append_range(Checked.Dependencies, Dependencies);
  return Checked;
}

void forEachLocation(JobResult &Checked, function_ref<void(Location &)> Visit) {
  forEachLocation(Checked.Analysis, Visit);
  for (Note &Error : Checked.Errors)
    Visit(Error.Where);
}

} // namespace synclint
