//===- Flags.cpp - Reads nvcc, hipcc and Clang command lines --------------===//
//
// Only the flags that change what the source means are kept. Any other flag is
// dropped, since nvcc forwards what it does not know to a host compiler whose
// flags nobody can list.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Command/Flags.h"
#include "Frontend/Command/Architecture.h"
#include "Frontend/Files/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace synclint {
namespace {

/// What a flag's value is.
enum class Value : uint8_t {
  Define,
  Undefine,
  SearchPath,
  PreInclude,
  Standard,
  Language,
  Architectures,
  NvccArchitecture,
  Code,
  CodeSpecification,
  Relocatable,
  HostFlags,
  PreprocessorFlags,
  OptionsFiles,
  CudaPath,
  Root,
  Irrelevant,
};

/// A flag that takes a value, as in `-flag value` or `-flag=value`.
struct ValueFlag {
  StringLiteral Name;
  Value Kind;
  /// Clang's name for it.
  StringLiteral ClangName = "";
  /// Whether `-flagvalue` is allowed too.
  bool Joins = false;
};

constexpr ValueFlag ValueFlags[] = {
    {"-D", Value::Define, "-D", true},
    {"--define-macro", Value::Define, "-D"},
    {"-U", Value::Undefine, "-U", true},
    {"--undefine-macro", Value::Undefine, "-U"},
    {"-I", Value::SearchPath, "-I", true},
    {"--include-path", Value::SearchPath, "-I"},
    {"--include-directory", Value::SearchPath, "-I"},
    {"-isystem", Value::SearchPath, "-isystem", true},
    {"--system-include", Value::SearchPath, "-isystem"},
    {"-iquote", Value::SearchPath, "-iquote", true},
    {"-idirafter", Value::SearchPath, "-idirafter", true},
    {"-include", Value::PreInclude, "-include"},
    {"--include", Value::PreInclude, "-include"},
    {"--pre-include", Value::PreInclude, "-include"},
    {"-imacros", Value::PreInclude, "-imacros"},
    {"-std", Value::Standard},
    {"--std", Value::Standard},
    {"-x", Value::Language, "", true},
    {"--x", Value::Language},
    {"-arch", Value::NvccArchitecture},
    {"--gpu-architecture", Value::NvccArchitecture},
    {"-code", Value::Code},
    {"--gpu-code", Value::Code},
    {"--cuda-gpu-arch", Value::Architectures},
    {"--offload-arch", Value::Architectures},
    {"--amdgpu-target", Value::Architectures},
    {"-gencode", Value::CodeSpecification},
    {"--generate-code", Value::CodeSpecification},
    {"-rdc", Value::Relocatable},
    {"--relocatable-device-code", Value::Relocatable},
    {"-Xcompiler", Value::HostFlags},
    {"--compiler-options", Value::HostFlags},
    {"-Wp,", Value::PreprocessorFlags, "", true},
    {"-Xpreprocessor", Value::PreprocessorFlags},
    {"-optf", Value::OptionsFiles},
    {"--options-file", Value::OptionsFiles},
    {"--cuda-path", Value::CudaPath},
    {"--sysroot", Value::Root, "--sysroot="},
    {"--gcc-toolchain", Value::Root, "--gcc-toolchain="},
    {"--gcc-install-dir", Value::Root, "--gcc-install-dir="},
    {"-isysroot", Value::Root, "-isysroot", true},
    // Their values look like flags or sources. Any other is dropped as inputs
    // are.
    {"-o", Value::Irrelevant},
    {"--output-file", Value::Irrelevant},
    {"-Xarch_host", Value::Irrelevant},
    {"-Xarchive", Value::Irrelevant},
    {"--archive-options", Value::Irrelevant},
    {"-Xassembler", Value::Irrelevant},
    {"-Xcicc", Value::Irrelevant},
    {"-Xcuda-ptxas", Value::Irrelevant},
    {"-Xcudafe", Value::Irrelevant},
    {"-Xfatbin", Value::Irrelevant},
    {"-Xlinker", Value::Irrelevant},
    {"--linker-options", Value::Irrelevant},
    {"-Xnvlink", Value::Irrelevant},
    {"--nvlink-options", Value::Irrelevant},
    {"-Xoffload-linker", Value::Irrelevant},
    {"-Xptxas", Value::Irrelevant},
    {"--ptxas-options", Value::Irrelevant},
    {"-mllvm", Value::Irrelevant},
    {"-run-args", Value::Irrelevant},
    {"--run-args", Value::Irrelevant},
};

/// Flags with no value of their own, and what Clang is given for each.
constexpr std::pair<StringLiteral, StringLiteral> Switches[] = {
    {"-dc", "-fgpu-rdc"},
    {"--device-c", "-fgpu-rdc"},
    {"-fcuda-rdc", "-fgpu-rdc"},
    {"-G", "-D__CUDACC_DEBUG__"},
    {"--device-debug", "-D__CUDACC_DEBUG__"},
    {"-ewp", "-D__CUDACC_EWP__"},
    {"--extensible-whole-program", "-D__CUDACC_EWP__"},
    {"-fopenmp", "-D_OPENMP=201511"},
};

/// Prefixes of the flags that Clang takes as they are.
constexpr StringLiteral KeptFlags[] = {
    "-fbracket-depth=",     "-fchar8_t",         "-fconstexpr-depth=",
    "-fconstexpr-steps=",   "-fdeclspec",        "-fgpu-rdc",
    "-fms-extensions",      "-fno-char8_t",      "-fshort-enums",
    "-fsigned-char",        "-ftemplate-depth=", "-funsigned-char",
    "-mno-wavefrontsize64", "-mwavefrontsize64", "-stdlib="};

constexpr unsigned MaxNesting = 16;

/// What builds put around values, for one shell or another to take off.
constexpr StringLiteral Quotes = "\\\"'";

/// Splits one of nvcc's lists at the commas that no backslash, quote or bracket
/// protects.
SmallVector<std::string, 2> splitList(StringRef List) {
  SmallVector<std::string, 2> Items(1);
  int Depth = 0;
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    char C = List[I];
    if (List.substr(I).starts_with("\\,")) {
      Items.back() += List[++I];
    } else if (C == ',' && Depth <= 0 && !Quoted) {
      Items.emplace_back();
    } else {
      Quoted ^= C == '"';
      Depth += int(C == '(') - int(C == ')');
      Items.back() += C;
    }
  }
  erase(Items, "");
  return Items;
}

/// nvcc splits its variables at blanks outside double quotes, which it keeps.
SmallVector<StringRef> splitVariable(StringRef Text) {
  SmallVector<StringRef> Words;
  while (!(Text = Text.ltrim()).empty()) {
    size_t End = 0;
    for (bool Quoted = false;
         End < Text.size() && (Quoted || !isSpace(Text[End])); ++End)
      Quoted ^= Text[End] == '"';
    Words.push_back(Text.take_front(End));
    Text = Text.drop_front(End);
  }
  return Words;
}

/// Takes off what only starts the compiler, such as ccache and `cmake -E env`.
/// Returns the variables that it sets.
StringMap<std::string> consumeLaunchers(ArrayRef<StringRef> &Words) {
  StringMap<std::string> Variables;
  bool InEnv = false;
  while (!Words.empty()) {
    StringRef Word = Words.front(), Program = sys::path::stem(Word);
    auto [Name, Text] = Word.split('=');
    if (InEnv && Name == "--unset") {
      Variables[Text] = "";
    } else if (InEnv && is_contained({"-u", "--modify"}, Word) &&
               Words.size() > 1) {
      Words.consume_front();
      if (Word == "-u")
        Variables[Words.front()] = "";
    } else if (Word.contains('=') &&
               all_of(Name, [](char C) { return isAlnum(C) || C == '_'; })) {
      Variables[Name] = Text;
    } else if (Program == "cmake" && Words.size() > 2 && Words[1] == "-E") {
      Words = Words.drop_front(2);
      InEnv = true;
    } else if (Program == "env") {
      InEnv = true;
    } else if (!(InEnv && Word.starts_with("-")) &&
               (Word.starts_with("-") || Word.starts_with("@") ||
                !is_contained(
                    {"buildcache", "ccache", "distcc", "icecc", "sccache"},
                    Program))) {
      break;
    }
    Words.consume_front();
  }
  return Variables;
}

/// A word of a command, with its value if it is one of ValueFlags.
struct Argument {
  StringRef Word;
  const ValueFlag *Flag = nullptr;
  std::optional<StringRef> Text;
};

Argument consumeArgument(ArrayRef<StringRef> &Args) {
  StringRef Word = Args.consume_front();
  // CMake passes a precompiled header as `-Xclang -include -Xclang FILE`.
  if (Args.size() > 1 && Args.front() == "-Xclang" &&
      (Word == "-include" || Word == "-isystem"))
    Args.consume_front();
  for (const ValueFlag &Flag : ValueFlags) {
    StringRef Rest = Word;
    if (!Rest.consume_front(Flag.Name))
      continue;
    if (Rest.empty())
      return {Word, &Flag,
              Args.empty() ? std::nullopt
                           : std::optional(Args.consume_front())};
    if (Rest.consume_front("=") || Flag.Joins)
      return {Word, &Flag, Rest};
  }
  return {Word};
}

/// The canonical name, or an empty one for a word that is no single GPU.
Expected<std::string> readArchitecture(StringRef Name) {
  Name = Name.trim(Quotes);
  // Apple's compilers have an -arch for the host.
  if (is_contained(
          {"native", "all", "all-major", "amdgcnspirv", "x86_64", "arm64"},
          Name))
    return "";
  if (std::optional<std::string> Canonical = canonicalArchitecture(Name))
    return *Canonical;
  return createStringError("unknown GPU architecture '" + Name +
                           "'; name one such as sm_90 or gfx942");
}

class Translator {
public:
  Translator(StringRef WorkingDirectory, vfs::FileSystem &FS)
      : WorkingDirectory(WorkingDirectory), FS(FS) {}

  void setCompiler(StringRef Path);
  Error read(ArrayRef<StringRef> Args, unsigned Nesting);
  bool isNvcc(bool ByDefault) const { return IsNvcc.value_or(ByDefault); }
  Expected<CompileFlags> finish();

private:
  SmallVector<StringRef> tokenize(StringRef Text);
  Error addNvccArchitectures();
  Error readFile(StringRef Path, unsigned Nesting);
  Error readValue(const ValueFlag &Flag, StringRef Text, unsigned Nesting);
  void readSwitch(StringRef Arg);
  Error addArchitecture(StringRef Name);
  Error setStandard(StringRef Name);
  SmallVector<std::string, 2> splitMacros(StringRef List) const;
  SmallVector<std::string, 2> splitPaths(StringRef List) const;
  std::string absolute(StringRef Path) const;

  StringRef WorkingDirectory;
  vfs::FileSystem &FS;
  CompileFlags Flags;
  /// Unknown when the flags come without a compiler.
  std::optional<bool> IsNvcc;
  BumpPtrAllocator Allocator;
  StringSaver Saver{Allocator};
  /// What waits for finish(), since its place in the command does not count.
  SmallVector<StringRef> HostWords, PreprocessorWords, NvccArchitectures;
  /// Whether -arch=sm_90a also stands for PTX that any later GPU can run.
  bool EmbedsPlainCode = true;
};

void Translator::setCompiler(StringRef Path) {
  StringRef Name = sys::path::stem(Path);
  Flags.Compiler = Path;
  IsNvcc = Name.contains("nvcc");
  if (*IsNvcc)
    Flags.Language = Dialect::CUDA;
  else if (Name.contains("hipcc"))
    Flags.Language = Dialect::HIP;
}

Error Translator::read(ArrayRef<StringRef> Args, unsigned Nesting) {
  while (!Args.empty()) {
    auto [Word, Flag, Text] = consumeArgument(Args);
    if (Word.consume_front("@")) {
      if (Error E = readFile(Word, Nesting))
        return E;
    } else if (!Flag) {
      readSwitch(Word);
    } else if (!Text) {
      return createStringError("the flag '" + Word + "' needs a value");
    } else if (Error E = readValue(*Flag, *Text, Nesting)) {
      return E;
    }
  }
  return Error::success();
}

SmallVector<StringRef> Translator::tokenize(StringRef Text) {
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

Error Translator::readFile(StringRef Path, unsigned Nesting) {
  if (Nesting == MaxNesting)
    return createStringError(
        "options files include each other; break the circle at '" + Path + "'");
  auto Fail = [&](const Twine &Why) {
    return createStringError("cannot read the options file '" + Path +
                             "': " + Why);
  };
  auto Buffer = FS.getBufferForFile(absolute(Path));
  if (!Buffer)
    return Fail(Buffer.getError().message() +
                "; if the build writes it, configure the build again");
  StringRef Text = (*Buffer)->getBuffer();
  if (std::optional<std::string> Message = findEncodingError(Text))
    return Fail(*Message);
  Text.consume_front("\xEF\xBB\xBF");
  return read(tokenize(Text), Nesting + 1);
}

Error Translator::readValue(const ValueFlag &Flag, StringRef Text,
                            unsigned Nesting) {
  std::vector<std::string> &Out = Flags.ClangFlags;
  switch (Flag.Kind) {
  case Value::Define:
  case Value::Undefine:
    for (const std::string &Macro : splitMacros(Text))
      Out.push_back(Flag.ClangName.str() + Macro);
    break;
  case Value::SearchPath:
    for (const std::string &Path : splitPaths(Text))
      append_values(Out, Flag.ClangName.str(), absolute(Path));
    break;
  case Value::PreInclude:
    // One that is not in the working directory is looked for as a header is.
    for (const std::string &Path : splitPaths(Text))
      append_values(Out, Flag.ClangName.str(),
                    FS.exists(absolute(Path)) ? absolute(Path) : Path);
    break;
  case Value::Standard:
    return setStandard(Text);
  case Value::Language:
    if (Text == "cu" || Text == "cuda")
      Flags.Language = Dialect::CUDA;
    else if (Text == "hip")
      Flags.Language = Dialect::HIP;
    break;
  case Value::Architectures:
    for (StringRef Name : split(Text, ','))
      if (Error E = addArchitecture(Name))
        return E;
    break;
  case Value::NvccArchitecture:
    // nvcc takes the last. Flags that are only for us may name several.
    if (IsNvcc == true)
      NvccArchitectures.clear();
    for (StringRef Name : split(Saver.save(Text), ',')) {
      if (Error E = readArchitecture(Name).takeError())
        return E;
      NvccArchitectures.push_back(Name);
    }
    break;
  case Value::Code:
    EmbedsPlainCode = false;
    break;
  case Value::CodeSpecification:
    // __CUDA_ARCH__ follows the virtual architecture and not `code=`.
    for (StringRef Part : split(Text, ','))
      if (Part = Part.trim(Quotes); Part.consume_front("arch="))
        return addArchitecture(Part);
    return createStringError(
        "'" + Flag.Name + " " + Text +
        "' names no architecture; write it as arch=compute_80,code=sm_80");
  case Value::Relocatable:
    if (Text == "true")
      Out.push_back("-fgpu-rdc");
    break;
  case Value::HostFlags:
    append_range(HostWords, tokenize(join(splitList(Text.trim('"')), " ")));
    break;
  case Value::PreprocessorFlags:
    append_range(PreprocessorWords, split(Saver.save(Text), ','));
    break;
  case Value::OptionsFiles:
    for (const std::string &Path : splitPaths(Text))
      if (Error E = readFile(Path, Nesting))
        return E;
    break;
  case Value::CudaPath:
    Flags.CudaPath = absolute(Text);
    break;
  case Value::Root:
    Out.push_back(Flag.ClangName.str() + absolute(Text));
    break;
  case Value::Irrelevant:
    break;
  }
  return Error::success();
}

void Translator::readSwitch(StringRef Arg) {
  if (is_contained({"-nocudainc", "-nogpuinc", "--no-offload-inc"}, Arg))
    Flags.HideToolkit = true;
  if (Arg == "-dlink" || Arg == "--device-link")
    Flags.LinksDeviceCode = true;
  if (is_contained({"-cubin", "--cubin", "-ptx", "--ptx"}, Arg))
    EmbedsPlainCode = false;
  for (const auto &[Name, ClangFlag] : Switches)
    if (Arg == Name)
      Flags.ClangFlags.push_back(ClangFlag.str());
  if (any_of(KeptFlags, [&](StringRef Kept) { return Arg.starts_with(Kept); }))
    Flags.ClangFlags.push_back(Arg.str());
}

Error Translator::addArchitecture(StringRef Name) {
  Expected<std::string> Canonical = readArchitecture(Name);
  if (!Canonical || Canonical->empty())
    return Canonical.takeError();
  if (!Flags.Language || IsNvcc != true)
    Flags.Language = dialectOf(*Canonical);
  if (!is_contained(Flags.Architectures, *Canonical))
    Flags.Architectures.push_back(*Canonical);
  return Error::success();
}

Error Translator::addNvccArchitectures() {
  for (StringRef Name : std::exchange(NvccArchitectures, {})) {
    Name = Name.trim(Quotes);
    if (Name == "all" || Name == "all-major")
      Flags.ArchitectureSet = Name;
    if (Error E = addArchitecture(Name))
      return E;
    if (EmbedsPlainCode && !Name.starts_with("gfx") &&
        (Name.consume_back("a") || Name.consume_back("f")))
      if (Error E = addArchitecture(Name))
        return E;
  }
  return Error::success();
}

/// nvcc gives the host's preprocessor the flags of -Xcompiler before its own,
/// and that one applies those of -Wp last.
Expected<CompileFlags> Translator::finish() {
  if (Error E = addNvccArchitectures())
    return E;
  std::vector<std::string> Own = std::exchange(Flags.ClangFlags, {});
  std::string Standard = Flags.Standard;
  IsNvcc = false;
  if (Error E = read(std::exchange(HostWords, {}), 0))
    return E;
  append_range(Flags.ClangFlags, Own);
  if (Error E = read(std::exchange(PreprocessorWords, {}), 0))
    return E;
  if (!Standard.empty())
    Flags.Standard = Standard;
  return std::move(Flags);
}

Error Translator::setStandard(StringRef Name) {
  StringRef Year = Name;
  StringRef Family = Year.consume_front("gnu++") ? "gnu++" : "c++";
  if (Family == "c++" && !Year.consume_front("c++"))
    Year = "";
  // The built-in headers need C++14.
  if (is_contained({"98", "03", "0x", "11"}, Year))
    Year = "14";
  if (!is_contained(
          {"14", "1y", "17", "1z", "20", "2a", "23", "2b", "26", "2c"}, Year))
    return createStringError("unknown C++ standard '" + Name +
                             "'; name one from c++14 to c++26");
  Flags.Standard = (Family + Year).str();
  return Error::success();
}

/// To nvcc `-DA=1,B=2` is two macros, and to Clang `-DPAIR=1,2` is one.
SmallVector<std::string, 2> Translator::splitMacros(StringRef List) const {
  SmallVector<std::string, 2> Macros = splitList(List);
  if (Macros.empty())
    return Macros;
  bool LooksLikeList =
      !StringRef(Macros.front()).contains('=') ||
      all_of(Macros, [](StringRef Macro) { return Macro.contains('='); });
  if (IsNvcc.value_or(LooksLikeList))
    return Macros;
  return {List.str()};
}

SmallVector<std::string, 2> Translator::splitPaths(StringRef List) const {
  if (List.contains(',') && FS.exists(absolute(List)))
    return {List.str()};
  return splitList(List);
}

std::string Translator::absolute(StringRef Path) const {
  SmallString<256> Absolute(Path.trim('"'));
  sys::path::make_absolute(WorkingDirectory, Absolute);
  sys::path::remove_dots(Absolute);
  return std::string(Absolute);
}

} // namespace

std::vector<std::string>
CompileFlags::pathsAfter(ArrayRef<StringRef> Names) const {
  std::vector<std::string> Paths;
  for (size_t I = 0; I + 1 < ClangFlags.size(); ++I)
    if (is_contained(Names, ClangFlags[I]))
      Paths.push_back(ClangFlags[I + 1]);
  return Paths;
}

Expected<CompileFlags> translateFlags(ArrayRef<std::string> Args,
                                      StringRef WorkingDirectory,
                                      vfs::FileSystem &FS,
                                      bool DefaultsToNvcc) {
  Translator Reader(WorkingDirectory, FS);
  SmallVector<StringRef> Words(Args.begin(), Args.end());
  ArrayRef<StringRef> Rest = Words;
  StringMap<std::string> Variables = consumeLaunchers(Rest);
  if (!Rest.empty() && !Rest.front().starts_with("-") &&
      !Rest.front().starts_with("@"))
    Reader.setCompiler(Rest.consume_front());

  auto ReadVariable = [&](StringRef Name) -> Error {
    if (!Reader.isNvcc(DefaultsToNvcc))
      return Error::success();
    Variables.try_emplace(Name, sys::Process::GetEnv(Name).value_or(""));
    if (Error E = Reader.read(splitVariable(Variables[Name]), 0))
      return createStringError("in " + Name + ": " + toString(std::move(E)));
    return Error::success();
  };
  if (Error E = ReadVariable("NVCC_PREPEND_FLAGS"))
    return E;
  if (Error E = Reader.read(Rest, 0))
    return E;
  if (Error E = ReadVariable("NVCC_APPEND_FLAGS"))
    return E;
  return Reader.finish();
}

std::vector<Operand> findOperands(ArrayRef<std::string> Args) {
  SmallVector<StringRef> Words(Args.begin(), Args.end());
  std::vector<Operand> Operands;
  bool AfterUnknownFlag = false;
  for (ArrayRef<StringRef> Rest = Words; !Rest.empty();) {
    Argument Next = consumeArgument(Rest);
    bool IsFlag = Next.Word.starts_with("-");
    if (!IsFlag && !Next.Word.starts_with("@"))
      Operands.push_back({Next.Word, AfterUnknownFlag});
    AfterUnknownFlag = IsFlag && !Next.Flag && !Next.Word.contains('=');
  }
  return Operands;
}

} // namespace synclint
