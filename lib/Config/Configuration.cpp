//===- Configuration.cpp - The contents of a .synclint.yaml ---------------===//

#include "Config/Configuration.h"
#include "Config/CheckList.h"
#include "Support/Nesting.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace synclint;

Expected<BlockShape> synclint::parseBlockShape(StringRef Text) {
  constexpr uint64_t MaxThreads = 1024;
  SmallVector<StringRef, 3> Extents;
  Text.split(Extents, ',');
  BlockShape Shape = {1, 1, 1};
  if (Extents.size() > Shape.size())
    return createStringError("a block has at most three dimensions");
  uint64_t Threads = 1;
  for (auto [Extent, Parsed] : zip_first(Extents, Shape)) {
    if (!to_integer(Extent.trim(), Parsed, 10) || Parsed == 0)
      return createStringError(
          "a block shape is one to three positive numbers, not '" + Text + "'");
    Threads *= Parsed;
    if (Threads > MaxThreads)
      return createStringError("a block has at most 1024 threads");
  }
  return Shape;
}

namespace {

/// A list that may be written as a single item. The types after it are checked
/// as they are read, so that an error points at the faulty value.
struct List {
  std::vector<std::string> Items;
};
struct Shape {
  BlockShape Extents = {1, 1, 1};
};
struct CheckGlobs {
  std::string Text;
};
struct PathGlobs {
  List Globs;
};

/// A mapping from names that may be left blank.
template <typename T> struct Table {
  std::map<std::string, T> Rows;
};

/// Facts about an argument, or just its value.
struct Argument {
  ArgumentFacts Facts;
};

struct KernelEntry {
  std::vector<Shape> BlockDims;
  std::optional<Shape> BlockDim;
  Table<Argument> Arguments;
  List Instantiations;
};

struct FileEntry {
  CheckGlobs Checks;
  PathGlobs Exclude;
  List Flags;
  std::optional<Shape> BlockDim;
  Table<KernelEntry> Kernels;
  Table<FunctionFacts> Functions;
};

const yaml::Node *currentNode(yaml::IO &IO) {
  return static_cast<yaml::Input &>(IO).getCurrentNode();
}

template <typename T>
void yamlize(yaml::IO &IO, Table<T> &Out, bool, yaml::EmptyContext &Context) {
  if (!isa<yaml::NullNode>(currentNode(IO)))
    yaml::yamlize(IO, Out.Rows, true, Context);
}

void yamlize(yaml::IO &IO, List &Out, bool, yaml::EmptyContext &Context) {
  if (isa<yaml::ScalarNode, yaml::BlockScalarNode>(currentNode(IO)))
    yaml::yamlize(IO, Out.Items.emplace_back(), true, Context);
  else
    yaml::yamlize(IO, Out.Items, true, Context);
}

std::string readCommaSeparated(yaml::IO &IO, yaml::EmptyContext &Context) {
  List Parts;
  yamlize(IO, Parts, true, Context);
  return join(Parts.Items, ",");
}

void yamlize(yaml::IO &IO, Shape &Out, bool, yaml::EmptyContext &Context) {
  if (Error E = parseBlockShape(readCommaSeparated(IO, Context))
                    .moveInto(Out.Extents))
    IO.setError(toString(std::move(E)));
}

void yamlize(yaml::IO &IO, CheckGlobs &Out, bool, yaml::EmptyContext &Context) {
  Out.Text = readCommaSeparated(IO, Context);
  if (Error E = verifyCheckList(Out.Text))
    IO.setError(toString(std::move(E)));
}

void yamlize(yaml::IO &IO, Argument &Out, bool, yaml::EmptyContext &Context);

void yamlize(yaml::IO &IO, PathGlobs &Out, bool, yaml::EmptyContext &Context) {
  yamlize(IO, Out.Globs, true, Context);
  for (const std::string &Glob : Out.Globs.Items)
    if (Error E = GlobPattern::create(Glob).takeError())
      IO.setError("'" + Glob + "': " + toString(std::move(E)));
}

} // namespace

LLVM_YAML_IS_SEQUENCE_VECTOR(Shape)
LLVM_YAML_IS_STRING_MAP(Argument)
LLVM_YAML_IS_STRING_MAP(KernelEntry)
LLVM_YAML_IS_STRING_MAP(FunctionFacts)

namespace llvm::yaml {

template <> struct ScalarTraits<Scope> {
  static StringRef input(StringRef Name, void *, Scope &Out) {
    std::optional<Scope> Parsed = parseScope(Name);
    if (!Parsed)
      return "expected grid, cluster, block, warpgroup or warp";
    Out = *Parsed;
    return {};
  }
  static void output(const Scope &S, void *, raw_ostream &OS) {
    OS << scopeName(S);
  }
  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <> struct MappingTraits<ArgumentFacts> {
  static void mapping(IO &IO, ArgumentFacts &Facts) {
    IO.mapOptional("min", Facts.Min);
    IO.mapOptional("max", Facts.Max);
    IO.mapOptional("multiple-of", Facts.MultipleOf);
  }
  static std::string validate(IO &, ArgumentFacts &Facts) {
    if (Facts.Min && Facts.Max && *Facts.Min > *Facts.Max)
      return "'min' is greater than 'max'";
    if (Facts.MultipleOf && *Facts.MultipleOf <= 0)
      return "'multiple-of' must be positive";
    return {};
  }
};

template <> struct MappingTraits<FunctionFacts> {
  static void mapping(IO &IO, FunctionFacts &Facts) {
    IO.mapOptional("barrier", Facts.Barrier);
    IO.mapOptional("uniform", Facts.UniformResult);
  }
};

template <> struct MappingTraits<KernelEntry> {
  static void mapping(IO &IO, KernelEntry &Kernel) {
    IO.mapOptional("block-dim", Kernel.BlockDim);
    IO.mapOptional("block-dims", Kernel.BlockDims);
    IO.mapOptional("arguments", Kernel.Arguments);
    IO.mapOptional("instantiations", Kernel.Instantiations);
  }
};

template <> struct MappingTraits<FileEntry> {
  static void mapping(IO &IO, FileEntry &Doc) {
    IO.mapOptional("checks", Doc.Checks);
    IO.mapOptional("exclude", Doc.Exclude);
    IO.mapOptional("flags", Doc.Flags);
    IO.mapOptional("block-dim", Doc.BlockDim);
    IO.mapOptional("kernels", Doc.Kernels);
    IO.mapOptional("functions", Doc.Functions);
  }
};

} // namespace llvm::yaml

namespace {
void yamlize(yaml::IO &IO, Argument &Out, bool, yaml::EmptyContext &Context) {
  if (!isa<yaml::ScalarNode>(currentNode(IO)))
    return yaml::yamlize(IO, Out.Facts, true, Context);
  yaml::yamlize(IO, Out.Facts.Min.emplace(), true, Context);
  Out.Facts.Max = Out.Facts.Min;
}
} // namespace

static std::vector<std::string> splitWords(ArrayRef<std::string> Items) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  for (StringRef Item : Items)
    cl::TokenizeGNUCommandLine(Item, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::vector<std::string> synclint::anchorFlags(ArrayRef<std::string> Words,
                                               StringRef Folder) {
  static constexpr StringLiteral PathFlags[] = {"-I",
                                                "-isystem",
                                                "-iquote",
                                                "-include",
                                                "--cuda-path",
                                                "--include-path",
                                                "--system-include",
                                                "--pre-include",
                                                "--options-file"};
  std::vector<std::string> Flags;
  bool IsPath = false;
  for (StringRef Word : Words) {
    StringRef Value = Word;
    if (!IsPath && any_of(PathFlags, [&](StringRef Flag) {
          return Value.consume_front(Flag);
        })) {
      IsPath = true;
      Value.consume_front("=");
    }
    if (!IsPath || Value.empty()) {
      Flags.push_back(Word.str());
      continue;
    }
    SmallString<128> Path(Value);
    sys::path::make_absolute(Folder, Path);
    Flags.push_back((Word.drop_back(Value.size()) + Path).str());
    IsPath = false;
  }
  return Flags;
}

char ConfigurationError::ID;

void ConfigurationError::log(raw_ostream &OS) const {
  OS << Fault.Where.File;
  if (Fault.Where.Line)
    OS << ':' << Fault.Where.Line << ':' << Fault.Where.Column;
  OS << ": " << Fault.Message;
}

static void keepFirstError(const SMDiagnostic &Diag, void *Context) {
  auto &[Where, Message] = *static_cast<Note *>(Context);
  if (!Message.empty())
    return;
  Message = Diag.getMessage() == "unknown node kind"
                ? "YAML aliases are not supported"
                : Diag.getMessage();
  Where.Line = Where.EndLine = Diag.getLineNo();
  Where.Column = Where.EndColumn = Diag.getColumnNo() + 1;
}

Expected<Configuration> synclint::parseConfiguration(MemoryBufferRef Buffer) {
  Note Fault{{Buffer.getBufferIdentifier().str()}};
  if (Error E = checkYAMLNesting(Buffer.getBuffer()))
    return make_error<ConfigurationError>(
        Note{Fault.Where,
             "cannot read the configuration: " + toString(std::move(E))});
  yaml::Input In(Buffer, nullptr, keepFirstError, &Fault);
  FileEntry Doc;
  In >> Doc;
  // setCurrentDocument also succeeds on a faulty document, which may have no
  // node to report at.
  if (!In.error() && In.getCurrentNode() && In.nextDocument() &&
      In.setCurrentDocument() && !In.error())
    static_cast<yaml::IO &>(In).setError("a configuration is one document");
  if (In.error() && Fault.Message.empty())
    Fault.Message = "this is not YAML";
  if (!Fault.Message.empty())
    return make_error<ConfigurationError>(std::move(Fault));

  Configuration Config;
  Config.Path = Buffer.getBufferIdentifier();
  Config.Flags = anchorFlags(splitWords(Doc.Flags.Items),
                             sys::path::parent_path(Config.Path));
  Config.Exclude = std::move(Doc.Exclude.Globs.Items);
  applyCheckList(Doc.Checks.Text, Config.Analysis.Checks);
  if (Doc.BlockDim)
    Config.Analysis.BlockDim = Doc.BlockDim->Extents;
  Config.Analysis.Functions = std::move(Doc.Functions.Rows);
  for (auto &[Name, Entry] : Doc.Kernels.Rows) {
    KernelFacts &Facts = Config.Analysis.Kernels[Name];
    if (Entry.BlockDim)
      Facts.BlockShapes.push_back(Entry.BlockDim->Extents);
    for (const Shape &Dim : Entry.BlockDims)
      Facts.BlockShapes.push_back(Dim.Extents);
    for (const auto &[Parameter, Stated] : Entry.Arguments.Rows)
      Facts.Arguments[Parameter] = Stated.Facts;
    if (!Entry.Instantiations.Items.empty())
      Config.Instantiations[Name] = std::move(Entry.Instantiations.Items);
  }
  return Config;
}

/// As in .gitignore, a glob with no slash inside it matches at any depth.
static bool matchesPath(StringRef Glob, StringRef Path) {
  Glob = Glob.rtrim('/');
  bool AtAnyDepth = Glob.consume_front("**/") || !Glob.contains('/');
  Glob.consume_front("./");
  GlobPattern Pattern = cantFail(GlobPattern::create(Glob.ltrim('/')));
  do {
    for (StringRef Part = Path; !Part.empty();
         Part = sys::path::parent_path(Part))
      if (Pattern.match(Part))
        return true;
    Path = Path.split('/').second;
  } while (AtAnyDepth && !Path.empty());
  return false;
}

bool Configuration::excludes(StringRef AbsolutePath) const {
  StringRef Folder = sys::path::parent_path(Path).rtrim('/');
  if (!AbsolutePath.consume_front(Folder) || !AbsolutePath.consume_front("/"))
    return false;
  return any_of(
      Exclude, [&](StringRef Glob) { return matchesPath(Glob, AbsolutePath); });
}

std::string Configuration::instantiationsFor(StringRef Source) const {
  std::string Code;
  unsigned Count = 0;
  for (const auto &[Name, ArgumentLists] : Instantiations) {
    StringRef PlainName = StringRef(Name).substr(Name.rfind(':') + 1);
    Regex Declaration("__global__[^;{}]*[^[:alnum:]_]" +
                      Regex::escape(PlainName) + "[[:space:]]*\\(");
    if (!Declaration.match(Source))
      continue;
    for (const std::string &Arguments : ArgumentLists)
      Code += formatv("\nauto *__synclint_instance{0} = &{1}<{2}>;\n", Count++,
                      Name, Arguments);
  }
  return Code;
}
