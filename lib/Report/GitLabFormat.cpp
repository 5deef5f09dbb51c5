//===- GitLabFormat.cpp - GitLab's Code Quality report --------------------===//

#include "Report/Fingerprint.h"
#include "Report/Formats.h"

using namespace llvm;

namespace synclint {

void printGitLab(const Report &Run, Sources &Files, raw_ostream &OS) {
  json::Array Issues;
  auto Add = [&](StringRef Name, StringRef Severity, const Note &Text,
                 const std::string &Fingerprint) {
    Issues.push_back(json::Object{
        {"description", toUTF8(Text.Message)},
        {"check_name", Name},
        {"fingerprint", Fingerprint},
        {"severity", Severity},
        {"location",
         json::Object{{"path", toUTF8(Files.nameFromRoot(Text.Where.File))},
                      {"lines", json::Object{{"begin", std::max(Text.Where.Line,
                                                                1U)}}}}}});
  };

  for (const ReportedFinding &Found : Run.Findings)
    Add(checkInfo(Found.Kind).Name, "major", {Found.Where, Found.Message},
        Found.Fingerprint);
  // GitLab shows only one of the issues that have the same fingerprint.
  Fingerprinter Others(Files);
  for (const Note &Comment : Run.UnusedNoLints)
    Add(UnusedNoLintName, "minor", Comment, Others.next(Comment));
  // An issue must have a file. The other errors are on standard error.
  for (const Note &Error : listErrors(Run))
    if (!Error.Where.File.empty())
      Add("synclint-error", "critical", Error, Others.next(Error));
  json::OStream(OS, /*IndentSize=*/2).value(std::move(Issues));
  OS << '\n';
}

} // namespace synclint
