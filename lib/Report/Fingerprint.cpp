//===- Fingerprint.cpp - Names a finding across edits ---------------------===//

#include "Report/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace synclint {

static std::string digest(StringRef Text) {
  return utohexstr(xxh3_64bits(Text), /*LowerCase=*/true, /*Width=*/16);
}

static std::string stripLayout(StringRef Text) {
  std::string Code;
  while (!Text.empty()) {
    if (Text.consume_front("//")) {
      Text = Text.substr(Text.find_first_of("\r\n"));
    } else if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
    } else {
      if (!isSpace(Text.front()))
        Code += Text.front();
      Text = Text.drop_front();
    }
  }
  return Code;
}

std::string digestLine(const Location &Where, Sources &Files) {
  return digest(stripLayout(Files.line(Where)));
}

std::string digestCode(const Finding &Found, Sources &Files) {
  auto CodeAt = [&](const Location &Where) {
    return stripLayout(
        Files.text(Where.File).substr(Where.Offset, Where.Length));
  };
  return digest(CodeAt(Found.Where) + '\n' + CodeAt(Found.Cause));
}

std::string Fingerprinter::next(const Location &Where, StringRef Identity) {
  std::string Digest =
      digest((Files.nameFromRoot(Where.File) + "\n" + Identity).str());
  return Digest + ':' + utostr(++Occurrences[Digest]);
}

std::string Fingerprinter::next(const Finding &Found) {
  return next(Found.Where, formatv("{0}\n{1}\n{2}", checkInfo(Found.Kind).Name,
                                   Found.Function, digestCode(Found, Files))
                               .str());
}

std::string Fingerprinter::next(const Note &Text) {
  return next(Text.Where, Text.Message);
}

void assignFingerprints(Report &Run, Sources &Files) {
  Fingerprinter Names(Files);
  for (ReportedFinding &Found : Run.Findings)
    Found.Fingerprint = Names.next(Found);
}

} // namespace synclint
