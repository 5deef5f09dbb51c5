//===- Flags.cpp - Reads nvcc, hipcc and Clang command lines --------------===//
//
// Only the flags that change what the source means are kept. Any other flag is
// dropped, since nvcc forwards what it does not know to a host compiler whose
// flags nobody can list.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Flags.h"
#include "Frontend/Architecture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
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
  CodeSpecification,
  Relocatable,
  HostFlags,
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
    {"-arch", Value::Architectures},
    {"--gpu-architecture", Value::Architectures},
    {"--cuda-gpu-arch", Value::Architectures},
    {"--offload-arch", Value::Architectures},
    {"--amdgpu-target", Value::Architectures},
    {"-gencode", Value::CodeSpecification},
    {"--generate-code", Value::CodeSpecification},
    {"-rdc", Value::Relocatable},
    {"--relocatable-device-code", Value::Relocatable},
    {"-Xcompiler", Value::HostFlags},
    {"--compiler-options", Value::HostFlags},
    {"-optf", Value::OptionsFiles},
    {"--options-file", Value::OptionsFiles},
    {"--cuda-path", Value::CudaPath},
    {"--sysroot", Value::Root, "--sysroot="},
    {"--gcc-toolchain", Value::Root, "--gcc-toolchain="},
    {"--gcc-install-dir", Value::Root, "--gcc-install-dir="},
    {"-isysroot", Value::Root, "-isysroot", true},
    // Their values look like flags. Any other value is dropped as inputs are.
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
    {"-use_fast_math", "-D__USE_FAST_MATH__"},
    {"--use_fast_math", "-D__USE_FAST_MATH__"},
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

class Translator {
public:
  Translator(StringRef WorkingDirectory, vfs::FileSystem &FS)
      : WorkingDirectory(WorkingDirectory), FS(FS) {}

  void setCompiler(StringRef Path);
  Error read(ArrayRef<StringRef> Args, unsigned Nesting);
  CompileFlags take() { return std::move(Flags); }

private:
  Error readText(StringRef Text, unsigned Nesting);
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
    StringRef Arg = Args.consume_front();
    if (Arg.consume_front("@")) {
      if (Error E = readFile(Arg, Nesting))
        return E;
      continue;
    }
    // CMake passes a precompiled header as `-Xclang -include -Xclang FILE`.
    if (Args.size() > 1 && Args.front() == "-Xclang" &&
        (Arg == "-include" || Arg == "-isystem"))
      Args.consume_front();

    const auto *Flag = find_if(ValueFlags, [&](const ValueFlag &F) {
      StringRef Rest = Arg;
      return Rest.consume_front(F.Name) &&
             (Rest.empty() || Rest.front() == '=' || F.Joins);
    });
    if (Flag == std::end(ValueFlags)) {
      readSwitch(Arg);
      continue;
    }
    StringRef Text = Arg.drop_front(Flag->Name.size());
    if (!Text.empty())
      Text.consume_front("=");
    else if (!Args.empty())
      Text = Args.consume_front();
    else
      return createStringError("the flag '" + Arg + "' needs a value");
    if (Error E = readValue(*Flag, Text, Nesting))
      return E;
  }
  return Error::success();
}

Error Translator::readText(StringRef Text, unsigned Nesting) {
  if (Nesting == MaxNesting)
    return createStringError("options files include each other");
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return read(SmallVector<StringRef>(Words.begin(), Words.end()), Nesting + 1);
}

Error Translator::readFile(StringRef Path, unsigned Nesting) {
  auto Buffer = FS.getBufferForFile(absolute(Path));
  if (!Buffer)
    return createStringError("cannot read the options file '" + Path +
                             "': " + Buffer.getError().message());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return readText(Text, Nesting);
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
  case Value::CodeSpecification:
    // __CUDA_ARCH__ follows the virtual architecture and not `code=`.
    for (StringRef Part : split(Text.trim('"'), ','))
      if (Part.consume_front("arch="))
        return addArchitecture(Part);
    return createStringError("'" + Flag.Name + " " + Text +
                             "' names no architecture");
  case Value::Relocatable:
    if (Text == "true")
      Out.push_back("-fgpu-rdc");
    break;
  case Value::HostFlags:
    return readText(join(splitList(Text.trim('"')), " "), Nesting);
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
  for (const auto &[Name, ClangFlag] : Switches)
    if (Arg == Name)
      Flags.ClangFlags.push_back(ClangFlag.str());
  if (any_of(KeptFlags, [&](StringRef Kept) { return Arg.starts_with(Kept); }))
    Flags.ClangFlags.push_back(Arg.str());
}

Error Translator::addArchitecture(StringRef Name) {
  // These leave the choice to the machine that builds. Apple's compilers have
  // an -arch for the host.
  if (is_contained(
          {"native", "all", "all-major", "amdgcnspirv", "x86_64", "arm64"},
          Name))
    return Error::success();
  std::optional<std::string> Canonical = canonicalArchitecture(Name);
  if (!Canonical)
    return createStringError("unknown GPU architecture '" + Name + "'");
  if (!Flags.Language || IsNvcc != true)
    Flags.Language = dialectOf(*Canonical);
  if (!is_contained(Flags.Architectures, *Canonical))
    Flags.Architectures.push_back(*Canonical);
  return Error::success();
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
    return createStringError("unknown C++ standard '" + Name + "'");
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
  SmallString<256> Absolute(Path);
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
                                      vfs::FileSystem &FS) {
  Translator Reader(WorkingDirectory, FS);
  SmallVector<StringRef> Words(Args.begin(), Args.end());
  ArrayRef<StringRef> Rest = Words;
  Rest = Rest.drop_while([](StringRef Word) {
    return is_contained({"ccache", "sccache", "distcc"}, sys::path::stem(Word));
  });
  if (!Rest.empty() && !Rest.front().starts_with("-") &&
      !Rest.front().starts_with("@"))
    Reader.setCompiler(Rest.consume_front());
  if (Error E = Reader.read(Rest, 0))
    return E;
  return Reader.take();
}

} // namespace synclint
