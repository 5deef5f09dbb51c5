//===- CheckEmbedded.cpp - Checks source in strings and cells -------------===//

#include "Embedded/CheckEmbedded.h"
#include "Embedded/Completion.h"
#include "Embedded/Tokens.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace synclint::embedded;

namespace synclint {

/// Each doubles the number of parses.
constexpr unsigned MaxConditions = 4;

namespace {

class SourceChecker {
public:
  SourceChecker(const FileRequest &Request, const Host &From,
                const Source &Checked);

  Error run(std::vector<FileResult> &Results);

private:
  std::string pathOf(const Source &Each) const;
  Expected<FileResult> check(const Completion &Whole);
  std::vector<std::string> flags() const;
  std::vector<Completion::Remark> assumedOptions() const;
  Note locate(const Completion::Remark &Remark) const;
  void accountForPlaceholders(const Completion &Whole, Result &Analysis) const;
  void traceBack(Result &Analysis) const;

  const FileRequest &HostRequest;
  const Host &From;
  const Source &Checked;
  std::string MainFile;
  /// The files in memory, by path.
  std::map<std::string, const TracedText *> Files;
};

} // namespace

SourceChecker::SourceChecker(const FileRequest &Request, const Host &From,
                             const Source &Checked)
    : HostRequest(Request), From(From), Checked(Checked),
      MainFile(pathOf(Checked)) {
  // Of the cells that write one file, the last before this one counts.
  for (const Source &Other : From.Sources)
    if (!Other.SavedAs.empty() &&
        (&Other < &Checked || !Files.contains(pathOf(Other))))
      Files[pathOf(Other)] = &Other.Code;
}

std::string SourceChecker::pathOf(const Source &Each) const {
  if (Each.SavedAs.empty())
    return HostRequest.File + ".cu";
  SmallString<128> Path(Each.SavedAs);
  sys::path::make_absolute(sys::path::parent_path(HostRequest.File), Path);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

std::vector<std::string> SourceChecker::flags() const {
  std::vector<std::string> Flags = HostRequest.Flags;
  append_range(Flags, Checked.How.Flags);
  // Naming a compiler keeps nvcc's environment variables out.
  if (Checked.How.UsesNvrtc &&
      (Flags.empty() || StringRef(Flags.front()).starts_with("-")))
    Flags.insert(Flags.begin(), "nvrtc");
  return Flags;
}

/// Whether a macro from outside could change \p Text and let it compile both
/// ways.
static bool hasConditions(StringRef Text) {
  return any_of(tokenize(Text).Directives, [](const TokenList &Line) {
    return Line.peek(1).is("if", "ifdef", "ifndef") ||
           (Line.peek(1).is("include") && Line.peek(2).Kind == Token::String);
  });
}

std::vector<Completion::Remark> SourceChecker::assumedOptions() const {
  std::vector<Completion::Remark> Remarks;
  const unsigned Origin =
      Checked.Code.Origins.empty() ? 0 : Checked.Code.Origins.front();
  for (const std::string &Name : Checked.How.UnknownOptions)
    Remarks.push_back(
        {Origin, formatv("the compiler options in '{0}' are not known, and are "
                         "taken to set no macro; give any -D after '--'",
                         Name)});
  if (!Checked.How.IsSeen && hasConditions(Checked.Code.Text))
    Remarks.push_back(
        {Origin,
         "the options that this source is compiled with were not followed, and "
         "are taken to set no other macro; give any -D after '--'"});
  return Remarks;
}

Note SourceChecker::locate(const Completion::Remark &Remark) const {
  return {From.locate(Remark.Origin, Remark.Origin + 1), Remark.Message};
}

void SourceChecker::accountForPlaceholders(const Completion &Whole,
                                           Result &Analysis) const {
  std::vector<Completion::Remark> Assumptions = assumedOptions();
  append_range(Assumptions, Whole.Assumptions);
  for (KernelReport &Kernel : Analysis.Kernels)
    for (const Completion::Remark &Assumption : Assumptions) {
      Kernel.Status = std::max(Kernel.Status, Outcome::CheckedOnAssumptions);
      Kernel.Assumptions.push_back(locate(Assumption));
    }

  for (const Completion::Gap &Gap : Whole.Gaps) {
    auto HasGap = [&](const KernelReport &Kernel) {
      return Kernel.Where.File == MainFile &&
             Gap.Begin <= Kernel.Where.Offset && Kernel.Where.Offset < Gap.End;
    };
    for (KernelReport &Kernel : make_filter_range(Analysis.Kernels, HasGap)) {
      Kernel.Status = Outcome::NotAnalysed;
      Kernel.Reason = locate(Gap.Cause);
    }
    if (none_of(Analysis.Kernels, HasGap))
      Analysis.Failures.push_back(locate(Gap.Cause));
  }
}

void SourceChecker::traceBack(Result &Analysis) const {
  for (Finding &Found : Analysis.Findings)
    Found.Repair.clear();
  forEachLocation(Analysis, [&](Location &Where) {
    SmallString<128> Path(Where.File);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    auto File = Files.find(Path.str().str());
    if (File == Files.end() || File->second->Origins.empty())
      return;
    ArrayRef<unsigned> Origins = File->second->Origins;
    auto OriginOf = [&](size_t Offset) {
      return Origins[std::min(Offset, Origins.size() - 1)];
    };
    unsigned Begin = OriginOf(Where.Offset);
    Where =
        From.locate(Begin, Where.Length == 0
                               ? Begin
                               : OriginOf(Where.Offset + Where.Length - 1) + 1);
  });
}

Expected<FileResult> SourceChecker::check(const Completion &Whole) {
  Files[MainFile] = &Whole.Source;
  FileRequest Request = HostRequest;
  Request.File = MainFile;
  Request.Flags = flags();
  Request.Contents.clear();
  Request.Given = {};
  for (const TracedLaunch &Launch : Checked.How.Launches)
    Request.Given.Launches.emplace_back(Launch).Where =
        From.locate(Launch.Origin, Launch.Origin + 1);
  for (const auto &[Path, File] : Files)
    Request.Contents[Path] = File->Text;
  Expected<FileResult> Parsed = checkFile(Request);
  if (Parsed) {
    accountForPlaceholders(Whole, Parsed->Analysis);
    traceBack(Parsed->Analysis);
  }
  return Parsed;
}

static bool hasTrouble(const FileResult &Parsed) {
  return !Parsed.Analysis.Failures.empty() ||
         is_contained(map_range(Parsed.Analysis.Kernels,
                                std::mem_fn(&KernelReport::Status)),
                      Outcome::NotAnalysed);
}

Error SourceChecker::run(std::vector<FileResult> &Results) {
  // Not a flag, since the built-in prelude reads the toolkit as nvcc does.
  TracedText Code;
  if (Checked.How.UsesNvrtc)
    Code.appendAt("#define __CUDACC_RTC__ 1\n#undef __NVCC__\n",
                  Checked.Code.Origins.front());
  Code.appendPart(Checked.Code, 0, Checked.Code.Text.size());

  unsigned Variants = 1;
  for (unsigned Conditions = 0; Conditions < Variants; ++Conditions) {
    Completion Whole = complete(Code, {"float", Conditions});
    Variants = 1U << std::min(Whole.Conditions, MaxConditions);
    Expected<FileResult> Parsed = check(Whole);
    // The prover knows nothing of floats, so that guess hides no fault. But a
    // float is no index.
    if (Parsed && Whole.UsesStandInType && hasTrouble(*Parsed))
      Parsed = check(complete(Code, {"int", Conditions}));
    if (!Parsed)
      return Parsed.takeError();
    if (Whole.Conditions > MaxConditions)
      Parsed->Analysis.Failures.push_back(locate(
          {Checked.Code.Origins[0],
           formatv("some of this source was not analysed: placeholders decide "
                   "more than {0} of its #if conditions; give some of them "
                   "constant values",
                   MaxConditions)}));
    Results.push_back(std::move(*Parsed));
  }
  return Error::success();
}

Expected<std::vector<FileResult>> checkEmbedded(const FileRequest &Request,
                                                HostLanguage Language) {
  RecordingFileSystem Disk;
  auto Buffer = Disk.getBufferForFile(Request.File);
  if (!Buffer)
    return createStringError("cannot read the file: " +
                             Buffer.getError().message());
  Host From(Language, Request.File, (*Buffer)->getBuffer(), Disk);

  std::vector<FileResult> Results(1);
  // A problem may lie with python3, on which no result can depend.
  if (From.Problems.empty())
    Results[0].Dependencies = Disk.dependencies();
  Result &OfHost = Results[0].Analysis;
  for (const std::string &Problem : From.Problems)
    OfHost.Failures.push_back(
        {{Request.File}, "this file was not analysed: " + Problem});
  for (const Source &Each : From.Sources)
    if (Each.SavedAs.empty() || definesDeviceCode(Each.Code.Text))
      if (Error E = SourceChecker(Request, From, Each).run(Results))
        return E;
  return Results;
}

} // namespace synclint
