//===- SARIFFormat.cpp - Reports in SARIF 2.1.0 ---------------------------===//
//
// Clang's SarifDocumentWriter needs a SourceManager and writes absolute URIs,
// which code scanning cannot map to a repository.
//
//===----------------------------------------------------------------------===//

#include "Report/CheckPages.h"
#include "Report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using json::Array;
using json::Object;

namespace synclint {

static constexpr StringLiteral RootId = "SRCROOT";

static std::string encodePath(StringRef Path) {
  std::string Encoded;
  for (char C : Path) {
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Encoded += C;
    else
      Encoded += '%' + toHex(StringRef(&C, 1));
  }
  return Encoded;
}

/// Viewers read "{0}" as a placeholder and "[text](target)" as a link, and
/// source code can look like either (sections 3.11.5 and 3.11.6).
static Object message(StringRef Text) {
  bool LooksLikeLink = Text.contains("](");
  std::string Escaped;
  for (char C : toUTF8(Text)) {
    if (LooksLikeLink && (C == '[' || C == ']'))
      Escaped += '\\';
    if (C == '{' || C == '}')
      Escaped += C;
    Escaped += C;
  }
  return Object{{"text", std::move(Escaped)}};
}

static Object rule(StringRef Name, StringRef Summary, StringRef Help,
                   bool OnByDefault) {
  return Object{{"id", Name},
                {"shortDescription", Object{{"text", Summary}}},
                {"fullDescription", Object{{"text", Summary}}},
                {"help", Object{{"text", Help}, {"markdown", Help}}},
                {"defaultConfiguration",
                 Object{{"level", "warning"}, {"enabled", OnByDefault}}}};
}

static Object tool(const Report &Run) {
  Array Rules;
  for (const CheckInfo &Info : allChecks())
    Rules.push_back(
        rule(Info.Name, Info.Summary, checkPage(Info.Id), Info.OnByDefault));
  if (!Run.UnusedNoLints.empty())
    Rules.push_back(rule(UnusedNoLintName,
                         "A NOLINT comment that suppresses nothing",
                         "Remove it, or it may hide a later fault.", false));
  return Object{{"driver", Object{{"name", "synclint"},
                                  {"version", SYNCLINT_VERSION},
                                  {"semanticVersion", SYNCLINT_VERSION},
                                  {"rules", std::move(Rules)}}}};
}

static Object artifact(StringRef File, const Sources &Files) {
  if (!isWithin(File, Files.root()))
    return Object{{"uri", "file://" + encodePath(File)}};
  StringRef Name = Files.nameFromRoot(File);
  return Object{{"uri", Name.empty() ? "." : encodePath(Name)},
                {"uriBaseId", RootId}};
}

static Object region(const Location &InBytes, Sources &Files) {
  Location Where = Files.withUTF16Columns(InBytes);
  Object Region{{"startLine", Where.Line}, {"startColumn", Where.Column}};
  if (Where.EndLine) {
    Region["endLine"] = Where.EndLine;
    Region["endColumn"] = Where.EndColumn;
  }
  return Region;
}

static Object location(const Location &Where, Sources &Files) {
  if (Where.File.empty())
    return Object();
  Object Physical{{"artifactLocation", artifact(Where.File, Files)}};
  if (Where.Line)
    Physical["region"] = region(Where, Files);
  return Object{{"physicalLocation", std::move(Physical)}};
}

static Object location(const Note &Step, Sources &Files) {
  Object Place = location(Step.Where, Files);
  Place["message"] = message(Step.Message);
  return Place;
}

static Object fix(ArrayRef<Edit> Repair, Sources &Files) {
  std::map<StringRef, Array> ByFile;
  for (const Edit &Change : Repair)
    ByFile[Change.Where.File].push_back(
        Object{{"deletedRegion", region(Change.Where, Files)},
               {"insertedContent", Object{{"text", Change.Text}}}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File, Files)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", message("Let every thread reach the barrier")},
                {"artifactChanges", std::move(Changes)}};
}

/// The parts that a result and a notification have in common.
static Object event(StringRef Level, const Note &Text, Sources &Files) {
  Object Event{{"level", Level}, {"message", message(Text.Message)}};
  if (!Text.Where.File.empty())
    Event["locations"] = Array{location(Text.Where, Files)};
  return Event;
}

/// The notes lead back from the warning, so the flow takes them in that order.
static Object codeFlow(const Finding &Found, Sources &Files) {
  Array Steps{
      Object{{"location", location(Note{Found.Where, Found.Message}, Files)}}};
  for (const Note &Step : Found.Notes)
    if (!Step.Where.File.empty())
      Steps.push_back(Object{{"location", location(Step, Files)}});
  return Object{
      {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}};
}

static Object result(const ReportedFinding &Found, Sources &Files) {
  Object Out = event("warning", {Found.Where, Found.Message}, Files);
  Out["ruleId"] = checkInfo(Found.Kind).Name;
  Out["ruleIndex"] = static_cast<int>(Found.Kind);
  Out["partialFingerprints"] = Object{{"synclint/v1", Found.Fingerprint}};
  Out["codeFlows"] = Array{codeFlow(Found, Files)};
  Array Related;
  for (const Note &Step : listNotes(Found)) {
    Object Place = location(Step, Files);
    Place["id"] = Related.size();
    Related.push_back(std::move(Place));
  }
  Out["relatedLocations"] = std::move(Related);
  if (!Found.Repair.empty() && fitsInJSON(Found.Repair))
    Out["fixes"] = Array{fix(Found.Repair, Files)};
  Out["properties"] = Object{{"function", toUTF8(Found.Function)},
                             {"hasExample", Found.HasExample},
                             {"architectures", Array(Found.Architectures)}};
  return Out;
}

static Object invocation(const Report &Run, Sources &Files) {
  Array Notifications;
  for (const Note &Error : listErrors(Run))
    Notifications.push_back(event("error", Error, Files));
  for (const ReportedKernel &Kernel : Run.Kernels)
    if (Kernel.InBaseline)
      Notifications.push_back(
          event("note", describeNotAnalysed(Kernel), Files));
  for (const Note &Remark : Run.Remarks)
    Notifications.push_back(event("note", Remark, Files));
  // Code scanning keeps none of the results of an unsuccessful run. That is
  // right only where wrong input kept everything from being checked.
  bool HasFailed =
      !Run.Errors.empty() && Run.Kernels.empty() && Run.Findings.empty();
  return Object{{"executionSuccessful", !HasFailed},
                {"exitCode", static_cast<int>(exitStatus(Run))},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

void printSARIF(const Report &Run, Sources &Files, raw_ostream &OS) {
  Array Results;
  for (const ReportedFinding &Found : Run.Findings)
    Results.push_back(result(Found, Files));
  for (const Note &Comment : Run.UnusedNoLints) {
    Object Unused = event("warning", Comment, Files);
    Unused["ruleId"] = UnusedNoLintName;
    Results.push_back(std::move(Unused));
  }

  std::string RootURI = "file://" + encodePath(Files.root().rtrim('/')) + '/';
  Object OneRun{
      {"tool", tool(Run)},
      {"columnKind", "utf16CodeUnits"},
      {"originalUriBaseIds", Object{{RootId, Object{{"uri", RootURI}}}}},
      {"invocations", Array{invocation(Run, Files)}},
      {"results", std::move(Results)}};
  json::Value Log =
      Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                         "errata01/os/schemas/sarif-schema-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Array{std::move(OneRun)}}};
  OS << formatv("{0:2}\n", Log);
}

} // namespace synclint
