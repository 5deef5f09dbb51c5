//===- Host.cpp - A file that holds CUDA source in some form --------------===//

#include "Embedded/Host.h"
#include "Embedded/CxxLiterals.h"
#include "Embedded/Notebook.h"
#include "Embedded/Placeholders.h"
#include "Embedded/PythonStrings.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace synclint::embedded {

Host::Host(HostLanguage Language, StringRef Path, StringRef Contents,
           vfs::FileSystem &Disk)
    : Disk(Disk) {
  if (Language == HostLanguage::Notebook) {
    readNotebook(Path, Contents);
    return;
  }
  addPart(Path.str(), Contents);
  if (Language == HostLanguage::Python)
    readPython(Path, Contents.str());
  else
    readCxx(Contents);
}

void Host::addPart(std::string Name, StringRef Text) {
  // One byte between parts is the line end that joins a notebook's cells.
  unsigned Begin = Parts.empty() ? 0 : Parts.back().End + 1;
  Parts.push_back({std::move(Name), Begin, Begin + unsigned(Text.size())});
  LineStarts.push_back(Begin);
  for (auto [Index, C] : enumerate(Text))
    if (C == '\n' || (C == '\r' && !Text.substr(Index).starts_with("\r\n")))
      LineStarts.push_back(Begin + Index + 1);
}

void Host::addString(const TracedText &String, const Compiling &How) {
  if (TracedText Code = undoubleBraces(String); definesDeviceCode(Code.Text))
    Sources.push_back({.Code = std::move(Code), .How = How});
}

/// The directive that does what \p Option does, if it is about a macro.
static void appendDirective(TracedText &Into, const TracedText &Option) {
  static const Regex Macro("^(-D|--define-macro=|-U|--undefine-macro=) *"
                           "([A-Za-z_][A-Za-z_0-9]*)(=([^\n]*))?$");
  SmallVector<StringRef> Parts;
  if (!Macro.match(Option.Text, &Parts))
    return;
  std::string Lines = ("#undef " + Parts[2] + "\n").str();
  if (Parts[1] == "-D" || Parts[1] == "--define-macro=")
    Lines += ("#define " + Parts[2] + " " +
              (Parts[3].empty() ? "1" : Parts[4]) + "\n")
                 .str();
  Into.appendAt(Lines, Option.Origins.front());
}

void Host::readCxx(StringRef Contents) {
  const std::vector<TracedText> Strings = findCxxStrings(Contents);
  const Compiling How{.UsesNvrtc = Contents.contains("nvrtc"), .IsSeen = false};
  // Calls are not followed, but if there is one, the options are meant for it.
  TracedText Macros;
  if (Contents.count("rtcCompileProgram(") == 1)
    for (const TracedText &String : Strings)
      appendDirective(Macros, String);
  for (const TracedText &String : Strings) {
    if (!StringRef(String.Text).contains("__global__") &&
        !StringRef(String.Text).contains("__device__"))
      continue;
    TracedText Whole = Macros;
    Whole.appendPart(String, 0, String.Text.size());
    addString(Whole, How);
  }
}

/// Looks for the module in the importer's folder and, unless the name is
/// relative, in those above it.
bool Host::appendModule(StringRef Importer, StringRef Module,
                        std::string &Program) {
  std::string Name = Module.ltrim('.').str();
  const size_t Dots = Module.size() - Name.size();
  replace(Name, '.', '/');
  StringRef Folder = sys::path::parent_path(Importer);
  for (size_t Level = 1; !Folder.empty();
       ++Level, Folder = sys::path::parent_path(Folder))
    for (StringRef Ending : {".py", "/__init__.py"}) {
      if (Dots != 0 && Dots != Level)
        continue;
      SmallString<256> Path(Folder);
      sys::path::append(Path, Name + Ending);
      auto Text = Disk.getBufferForFile(Path);
      if (!Text || (*Text)->getBuffer().contains('\0'))
        continue;
      // The line that announces it belongs to no file.
      const std::string Head = '\0' + Module.str();
      for (const auto &[File, Part] :
           {std::pair<std::string, StringRef>("", Head),
            {Path.str().str(), (*Text)->getBuffer()}}) {
        addPart(File, Part);
        Program.resize(Parts.back().Begin, '\n');
        Program += Part;
      }
      return true;
    }
  return false;
}

void Host::readPython(StringRef Path, std::string Program) {
  if (!StringRef(Program).contains("__global__") &&
      !StringRef(Program).contains("__device__"))
    return;
  Expected<PythonStrings> Found = findPythonStrings(Program);
  if (Found && count_if(Found->Imports, [&](StringRef Module) {
        return appendModule(Path, Module, Program);
      }))
    Found = findPythonStrings(Program);
  if (!Found)
    return Problems.push_back(toString(Found.takeError()));
  if (Found->Problem)
    Problems.push_back(*Found->Problem);
  for (const auto &[Code, How] : Found->Strings)
    addString(Code, How);
}

void Host::readNotebook(StringRef Path, StringRef Contents) {
  Expected<std::vector<Cell>> Cells = readCells(Contents);
  if (!Cells)
    return Problems.push_back(
        toString(Cells.takeError()) +
        "; clear its outputs and save it again in Jupyter, or exclude it");

  // The Python cells are one program, since they share their variables.
  std::string Program;
  for (const Cell &Each : *Cells) {
    addPart(Each.fileName(Path), Each.Text);
    CellContents Read = interpretMagics(Each.Text);
    if (Read.Language == CellContents::Cuda) {
      Source &Whole = Sources.emplace_back();
      Whole.Code.appendVerbatim(Read.Code, Parts.back().Begin);
      Whole.SavedAs = Read.SavedAs;
    }
    if (Read.Language == CellContents::Python)
      Program += Read.Code;
    Program.resize(Parts.back().End, ' ');
    Program += '\n';
  }
  readPython(Path, std::move(Program));
}

Location Host::locate(unsigned Begin, unsigned End) const {
  const Part &Within = *std::prev(
      partition_point(Parts, [&](const Part &P) { return P.Begin <= Begin; }));
  Begin = std::min(Begin, Within.End);
  // The two ends may have been written in different strings.
  if (End < Begin || End > Within.End)
    End = Begin;
  auto FirstLine = lower_bound(LineStarts, Within.Begin);
  auto BeginLine = std::prev(upper_bound(LineStarts, Begin));
  auto EndLine = std::prev(upper_bound(LineStarts, End));
  return {.File = Within.Name,
          .Line = unsigned(BeginLine - FirstLine) + 1,
          .Column = Begin - *BeginLine + 1,
          .EndLine = unsigned(EndLine - FirstLine) + 1,
          .EndColumn = End - *EndLine + 1,
          .Offset = Begin - Within.Begin,
          .Length = End - Begin};
}

} // namespace synclint::embedded
