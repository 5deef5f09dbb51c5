//===- Formats.h - The ways to print a report -------------------*- C++ -*-===//
//
// docs/formats.md describes each of them.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_REPORT_FORMATS_H
#define SYNCLINT_REPORT_FORMATS_H

#include "Report/Report.h"
#include "Report/Sources.h"
#include "llvm/Support/JSON.h"

namespace synclint {

/// Stands where a check's name would, on the warning about a NOLINT comment.
constexpr llvm::StringLiteral UnusedNoLintName = "synclint-unused-nolint";

/// The findings as a compiler prints them, in colour if \p OS has it enabled.
void printText(const Report &Run, Sources &Files, llvm::raw_ostream &OS);
void printJSON(const Report &Run, Sources &Files, llvm::raw_ostream &OS);
void printSARIF(const Report &Run, Sources &Files, llvm::raw_ostream &OS);
void printGitHub(const Report &Run, Sources &Files, llvm::raw_ostream &OS);
void printGitLab(const Report &Run, Sources &Files, llvm::raw_ostream &OS);

/// Adds a table of all that \p Run found to GitHub's job summary at \p Path.
llvm::Error appendJobSummary(const Report &Run, Sources &Files,
                             llvm::StringRef Path);

/// The line that counts what was checked and found.
void printSummary(const Report &Run, llvm::raw_ostream &OS);

void printRemarks(llvm::ArrayRef<Note> Remarks, Sources &Files,
                  llvm::raw_ostream &OS);

/// What goes to standard error with every format: trouble, each kernel's
/// outcome if \p Verbose, and the summary line.
void printStatus(const Report &Run, Sources &Files, bool Verbose,
                 llvm::raw_ostream &OS);

/// \p Text with its control characters spelt out, so that it stays on one line
/// and cannot drive a terminal.
std::string toPrintable(llvm::StringRef Text);

/// \p Text with U+FFFD for the bytes that JSON cannot hold.
inline std::string toUTF8(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

/// Whether JSON can hold the text of \p Repair exactly.
bool fitsInJSON(llvm::ArrayRef<Edit> Repair);

} // namespace synclint

#endif
