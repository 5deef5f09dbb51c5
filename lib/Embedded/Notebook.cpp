//===- Notebook.cpp - The cells of a Jupyter notebook ---------------------===//

#include "Embedded/Notebook.h"
#include "Support/Nesting.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace synclint::embedded {

/// Finds the literal for \p Value in \p Rest, and drops all up to its end.
/// llvm::json keeps no positions, but a notebook's strings are in order.
static StringRef consumeLiteral(StringRef &Rest, StringRef Value) {
  while (!(Rest = Rest.substr(Rest.find('"'))).empty()) {
    size_t End = 1;
    while (End < Rest.size() && Rest[End] != '"')
      End += Rest[End] == '\\' ? 2 : 1;
    StringRef Literal = Rest.take_front(End + 1);
    Rest = Rest.substr(Literal.size());
    if (expectedToOptional(json::parse<std::string>(Literal)) == Value)
      return Literal;
  }
  return Rest;
}

/// Python writes these numbers, which JSON lacks, into outputs and metadata.
static std::string zeroNonFiniteNumbers(StringRef Notebook) {
  std::string JSON = Notebook.str();
  forEachUnquoted(Notebook, [&](size_t At) {
    for (StringRef Word : {"NaN", "Infinity"})
      if (Notebook.substr(At).starts_with(Word))
        JSON.replace(At, Word.size(), Word.size(), ' ')[At] = '0';
  });
  return JSON;
}

Expected<std::vector<Cell>> readCells(StringRef Notebook) {
  Expected<json::Value> Root = parseJSON(zeroNonFiniteNumbers(Notebook));
  if (!Root)
    return createStringError("it cannot be read as JSON: " +
                             toString(Root.takeError()));
  const json::Object *Top = Root->getAsObject();
  const json::Array *Stored = Top ? Top->getArray("cells") : nullptr;
  if (!Stored)
    return createStringError("it has no list of cells, as format 4 has");

  std::vector<Cell> Cells;
  for (auto [Index, Value] : enumerate(*Stored)) {
    const json::Object *Object = Value.getAsObject();
    const json::Value *Source = Object ? Object->get("source") : nullptr;
    std::vector<std::string> Parts(1);
    json::Path::Root Ignored;
    if (!Source || !(fromJSON(*Source, Parts[0], Ignored) ||
                     fromJSON(*Source, Parts, Ignored)))
      return createStringError("cell " + Twine(Index + 1) + " has no source");

    Cell Read{.Number = static_cast<unsigned>(Index + 1)};
    consumeLiteral(Notebook, "source");
    for (StringRef Part : Parts) {
      StringRef Literal = consumeLiteral(Notebook, Part);
      bool StartsLine = Read.Text.empty() || Read.Text.back() == '\n';
      Read.StoredLines.insert(
          Read.StoredLines.end(),
          Part.empty() ? 0 : StartsLine + Part.drop_back().count('\n'),
          Literal);
      Read.Text += Part;
    }
    if (Object->getString("cell_type") == "code")
      Cells.push_back(std::move(Read));
  }
  return Cells;
}

static void readCellMagic(StringRef Line, CellContents &Contents) {
  SmallVector<StringRef> Words;
  SplitString(Line, Words);
  StringRef Magic = Words[0];
  if (Magic == "%%cu" || Magic.starts_with("%%cuda") || Magic == "%%nvcc") {
    Contents.Language = CellContents::Cuda;
    for (auto [Option, Value] : zip(Words, drop_begin(Words)))
      if (Option == "-n" || Option == "--name")
        Contents.SavedAs = Value.trim("'\"");
  } else if (Magic == "%%writefile" || Magic == "%%file") {
    StringRef Name = Words.back().trim("'\"");
    StringRef Suffix = sys::path::extension(Name);
    if (is_contained({".cu", ".cuh", ".hip", ".cpp", ".h", ".hpp"}, Suffix)) {
      Contents.Language = CellContents::Cuda;
      Contents.SavedAs = Name;
    } else if (Suffix != ".py") {
      Contents.Language = CellContents::Other;
    }
  } else if (!is_contained({"%%time", "%%timeit", "%%capture", "%%prun"},
                           Magic)) {
    Contents.Language = CellContents::Other;
  }
}

CellContents interpretMagics(StringRef Text) {
  CellContents Contents{.Code = Text.str()};
  auto Replace = [&](StringRef Part, StringRef With) {
    std::string Padded = With.str();
    Padded.resize(Part.size(), ' ');
    Contents.Code.replace(Part.data() - Text.data(), Part.size(), Padded);
  };
  StringRef First = Text.ltrim().split('\n').first;
  if (First.starts_with("%%")) {
    readCellMagic(First, Contents);
    Replace(First, "");
  }
  if (Contents.Language != CellContents::Python)
    return Contents;

  // In a triple-quoted string, such a line is CUDA or a template's own.
  Regex Magic("^([A-Za-z_, ]+= *)?(![^=]|%[a-z])|^[A-Za-z_.]+\\?+$");
  bool InString = false;
  for (StringRef Line : split(Text, '\n')) {
    if (!InString && Magic.match(Line.trim()))
      Replace(Line.trim(), "0");
    else
      InString ^= (Line.count("'''") + Line.count("\"\"\"")) % 2;
  }
  return Contents;
}

} // namespace synclint::embedded
