//===- NoLint.cpp - clang-tidy's suppression comments ---------------------===//

#include "Report/NoLint.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace synclint {
namespace {

struct Directive {
  Location Where;
  /// NOLINT, NOLINTNEXTLINE, NOLINTBEGIN or NOLINTEND.
  StringRef Keyword;
  /// What stands in its parentheses, without spaces.
  std::optional<std::string> Globs;
  /// For a NOLINTBEGIN, the offset of its NOLINTEND.
  std::optional<unsigned> End;
  bool Used = false;

  bool names(Check Id) const {
    return !Globs || clang::tidy::GlobList(*Globs, /*KeepNegativeGlobs=*/false)
                         .contains(checkInfo(Id).Name);
  }

  bool spans(const Location &Place) const {
    if (Keyword == "NOLINT")
      return Place.Line == Where.Line;
    if (Keyword == "NOLINTNEXTLINE")
      return Place.Line == Where.Line + 1;
    return End && Where.Offset < Place.Offset && Place.Offset < *End;
  }
};

} // namespace

/// Reads the directive at the start of \p Rest, which ends with its line.
static std::optional<Directive> readDirective(StringRef Rest) {
  Directive Read;
  Read.Keyword = Rest.take_while(isAlpha);
  if (!is_contained({"NOLINT", "NOLINTNEXTLINE", "NOLINTBEGIN", "NOLINTEND"},
                    Read.Keyword))
    return std::nullopt;
  Read.Where.Length = Read.Keyword.size();
  Rest = Rest.substr(Read.Keyword.size());
  if (size_t Close = Rest.find(')');
      Rest.starts_with('(') && Close != StringRef::npos) {
    Read.Globs = Rest.slice(1, Close);
    erase_if(*Read.Globs, isSpace);
    Read.Where.Length += Close + 1;
  }
  return Read;
}

/// A NOLINTEND closes the latest open NOLINTBEGIN with the same list.
static void pairBlocks(std::vector<Directive> &Directives) {
  std::map<std::optional<std::string>, std::vector<Directive *>> Open;
  for (Directive &Current : Directives) {
    std::vector<Directive *> &Begins = Open[Current.Globs];
    if (Current.Keyword == "NOLINTBEGIN") {
      Begins.push_back(&Current);
    } else if (Current.Keyword == "NOLINTEND" && !Begins.empty()) {
      Begins.back()->End = Current.Where.Offset;
      Begins.pop_back();
    }
  }
}

/// As for Clang, a line ends in LF, CRLF or CR.
static SmallVector<StringRef> splitLines(StringRef Text) {
  SmallVector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(Text.take_front(Text.find_first_of("\r\n")));
    Text = Text.substr(Lines.back().size());
    Text.consume_front("\r");
    Text.consume_front("\n");
  }
  return Lines;
}

static std::vector<Directive> findDirectives(StringRef File, StringRef Text) {
  std::vector<Directive> Directives;
  SmallVector<StringRef> Lines = splitLines(Text);
  for (auto [Index, Line] : enumerate(Lines))
    for (size_t At = Line.find("NOLINT"); At != StringRef::npos;
         At = Line.find("NOLINT", At + 1)) {
      std::optional<Directive> Read = readDirective(Line.substr(At));
      if (!Read)
        continue;
      Location &Where = Read->Where;
      Where.File = File;
      Where.Line = Where.EndLine = Index + 1;
      Where.Column = At + 1;
      Where.EndColumn = Where.Column + Where.Length;
      Where.Offset = Line.data() - Text.data() + At;
      Directives.push_back(std::move(*Read));
    }
  pairBlocks(Directives);
  return Directives;
}

/// A bare NOLINT, or NOLINT(*), may be there for another tool.
static bool isUnused(const Directive &Comment, const std::set<Check> &Enabled) {
  if (Comment.Used || Comment.Keyword == "NOLINTEND" || !Comment.Globs)
    return false;
  clang::tidy::GlobList Globs(*Comment.Globs, /*KeepNegativeGlobs=*/false);
  return any_of(Globs.getItems(),
                [&](const auto &Glob) {
                  auto Matches = [&](Check Id) {
                    return Glob.Regex.match(checkInfo(Id).Name);
                  };
                  return Glob.Text.starts_with("cuda-") &&
                         any_of(Enabled, Matches);
                }) &&
         all_of(allChecks(), [&](const CheckInfo &Info) {
           return Enabled.contains(Info.Id) ||
                  !StringRef(*Comment.Globs).contains(Info.Name);
         });
}

void applyNoLint(Report &Run, Sources &Files, const std::set<Check> &Enabled,
                 bool ReportUnused) {
  std::map<std::string, std::vector<Directive>> ByFile;
  auto DirectivesOf = [&](const std::string &File) -> std::vector<Directive> & {
    auto [It, IsNew] = ByFile.try_emplace(File);
    if (IsNew)
      It->second = findDirectives(File, Files.text(File));
    return It->second;
  };

  auto IsSuppressed = [&](const Finding &Found) {
    bool Suppressed = false;
    for (Directive &Comment : DirectivesOf(Found.Where.File)) {
      if (!Comment.names(Found.Kind))
        continue;
      if (Comment.spans(Found.Where))
        Suppressed = Comment.Used = true;
      Note Unclosed{Comment.Where, "this NOLINTBEGIN has no NOLINTEND with the "
                                   "same checks, so it suppresses nothing"};
      if (Comment.Keyword == "NOLINTBEGIN" && !Comment.End &&
          !is_contained(Run.Remarks, Unclosed))
        Run.Remarks.push_back(Unclosed);
    }
    return Suppressed;
  };
  Run.Suppressed += std::erase_if(Run.Findings, IsSuppressed);
  if (!ReportUnused)
    return;

  // Code that was not analysed may be what a comment is there for.
  std::set<std::string> Judged = Run.Covered;
  for (const ReportedKernel &Kernel : Run.Kernels)
    if (Kernel.Status == Outcome::NotAnalysed)
      Judged.erase(Kernel.Where.File);
  for (const Note &Failure : Run.Failures)
    Judged.erase(Failure.Where.File);
  for (const std::string &File : Judged)
    for (const Directive &Comment : DirectivesOf(File))
      if (isUnused(Comment, Enabled))
        Run.UnusedNoLints.push_back(
            {Comment.Where,
             ("this " + Comment.Keyword + " suppresses nothing").str()});
}

} // namespace synclint
