//===- Baseline.cpp - Findings that a project already knows ---------------===//

#include "Report/Baseline.h"
#include "Report/Fingerprint.h"
#include "Report/Formats.h"
#include "Support/Nesting.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace synclint {

using Entry = Baseline::Entry;

static constexpr int FormatVersion = 1;
static constexpr StringLiteral NotAnalysed = "not-analysed";

static bool fromJSON(const json::Value &Value, Entry &Out, json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("file", Out.File) &&
         Object.map("check", Out.Check) &&
         Object.map("function", Out.Function) && Object.map("code", Out.Code);
}

Expected<Baseline> parseBaseline(MemoryBufferRef Buffer) {
  Expected<json::Value> Value = parseJSON(Buffer.getBuffer());
  if (!Value)
    return Value.takeError();

  json::Path::Root Root("baseline");
  json::ObjectMapper Object(*Value, Root);
  int64_t Version = 0;
  if (!Object || !Object.map("version", Version))
    return Root.getError();
  if (Version != FormatVersion)
    return createStringError(
        formatv("its format version is {0}, and this synclint reads {1}",
                Version, FormatVersion));
  Baseline Known{Buffer.getBufferIdentifier().str()};
  if (!Object.map("entries", Known.Entries))
    return Root.getError();
  return Known;
}

std::string printBaseline(const Baseline &Known) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream JSON(OS, /*IndentSize=*/2);
  JSON.object([&] {
    JSON.attribute("version", FormatVersion);
    JSON.attributeArray("entries", [&] {
      for (const Entry &Item : Known.Entries)
        JSON.object([&] {
          JSON.attribute("file", Item.File);
          JSON.attribute("check", Item.Check);
          JSON.attribute("function", Item.Function);
          JSON.attribute("code", Item.Code);
        });
    });
  });
  return Text + '\n';
}

static Entry makeEntry(const Location &Where, StringRef Check,
                       StringRef Function, std::string Code, Sources &Files) {
  return {toUTF8(Files.nameFromRoot(Where.File)), Check.str(), toUTF8(Function),
          std::move(Code)};
}

static Entry entryFor(const Finding &Found, Sources &Files) {
  return makeEntry(Found.Where, checkInfo(Found.Kind).Name, Found.Function,
                   digestCode(Found, Files), Files);
}

/// Template arguments are left out, since a lambda's name holds its position.
static Entry entryFor(const KernelReport &Kernel, Sources &Files) {
  return makeEntry(Kernel.Where, NotAnalysed,
                   StringRef(Kernel.Name).split('<').first, "", Files);
}

static Entry entryFor(const Note &Failure, Sources &Files) {
  return makeEntry(Failure.Where, NotAnalysed, "",
                   digestLine(Failure.Where, Files), Files);
}

std::vector<Entry> recordBaseline(const Report &Run, Sources &Files) {
  std::vector<Entry> Entries;
  for (const Finding &Found : Run.Findings)
    Entries.push_back(entryFor(Found, Files));
  for (const Note &Failure : Run.Failures)
    Entries.push_back(entryFor(Failure, Files));
  for (const KernelReport &Kernel : Run.Kernels)
    if (Kernel.Status == Outcome::NotAnalysed)
      Entries.push_back(entryFor(Kernel, Files));
  sort(Entries);
  return Entries;
}

/// The file that \p Name means. If the run started in another folder than the
/// one that wrote the baseline, that was most likely the baseline's own.
static std::optional<std::string> locate(StringRef Name, const Baseline &Known,
                                         const Sources &Files) {
  for (StringRef Base : {Files.root(), sys::path::parent_path(Known.Path)}) {
    SmallString<128> Path(Name), Real;
    sys::path::make_absolute(Base, Path);
    if (!sys::fs::real_path(Path, Real))
      return Real.str().str();
  }
  return std::nullopt;
}

void applyBaseline(const Baseline &Known, Report &Run, Sources &Files) {
  // An entry whose file is gone follows it to any folder.
  struct Pending {
    const Entry *Original;
    bool ShouldMatch;
  };
  std::multimap<Entry, Pending> InPlace, Moved;
  for (const Entry &Original : Known.Entries) {
    Entry Key = Original;
    if (std::optional<std::string> File = locate(Key.File, Known, Files)) {
      Key.File = toUTF8(Files.nameFromRoot(*File));
      InPlace.insert({Key, {&Original, Run.Covered.contains(*File)}});
    } else {
      Key.File = sys::path::filename(Original.File);
      Moved.insert({Key, {&Original, true}});
    }
  }

  auto Excuse = [&](const auto &Item) {
    Entry Key = entryFor(Item, Files);
    bool Excused = !InPlace.extract(Key).empty();
    Key.File = sys::path::filename(Key.File).str();
    Excused = Excused || !Moved.extract(Key).empty();
    Run.Baselined += Excused;
    return Excused;
  };
  erase_if(Run.Findings, Excuse);
  erase_if(Run.Failures, Excuse);
  for (ReportedKernel &Kernel : Run.Kernels)
    Kernel.InBaseline = Kernel.Status == Outcome::NotAnalysed && Excuse(Kernel);

  InPlace.merge(Moved);
  for (auto [Stale, ShouldMatch] : make_second_range(InPlace))
    if (ShouldMatch)
      Run.Remarks.push_back(
          {{Known.Path},
           formatv("this entry no longer matches: {0} in {1}{2}", Stale->Check,
                   Stale->Function.empty() ? ""
                                           : "'" + Stale->Function + "' in ",
                   Stale->File)});
}

} // namespace synclint
