//===- DeviceCommand.cpp - Clang's command for one device pass ------------===//
//
// Clang's own CUDA set-up is turned off. It is slow, it knows only some
// toolkits, and it declares less than nvcc does. nvcc.h and hipcc.h in
// share/headers take its place.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Command/DeviceCommand.h"
#include "Support/Includes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace synclint {

/// The version that the built-in headers claim.
constexpr unsigned BuiltInMajor = 12, BuiltInMinor = 8;

/// Errors to Clang, by default, in code that nvcc accepts.
constexpr StringLiteral Leniencies[] = {
    "-Wno-address-of-temporary",
    "-Wno-c++11-narrowing",
    "-Wno-dynamic-exception-spec",
    "-Wno-elaborated-enum-class",
    "-Wno-invalid-constexpr",
    "-Wno-invalid-specialization",
    "-Wno-invalid-token-paste",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-non-pod-varargs",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-return-mismatch",
    "-Wno-unknown-attributes",
    "-Wno-unknown-cuda-version",
    "-Wno-unknown-pragmas"};

/// Whether \p Text includes a HIP header whatever the macros are. Code that
/// builds for both vendors includes them under a condition, and CUDA is then
/// what it builds for by default.
static bool includesHip(StringRef Text, bool Unconditionally) {
  return any_of(findIncludes(Text), [&](const Include &Line) {
    return Line.name().starts_with("hip/") &&
           !(Unconditionally && Line.IsConditional);
  });
}

std::optional<Dialect> dialectOfFile(StringRef File, vfs::FileSystem &FS) {
  StringRef Extension = sys::path::extension(File);
  if (Extension == ".hip" || sys::path::stem(File).ends_with(".hip"))
    return Dialect::HIP;
  auto Buffer = FS.getBufferForFile(File);
  StringRef Text = Buffer ? (*Buffer)->getBuffer() : "";
  bool NamedCuda = Extension == ".cu" || Extension == ".cuh";
  if (includesHip(Text, NamedCuda || Text.contains("cuda")) ||
      Text.contains("hipThreadIdx_"))
    return Dialect::HIP;
  if (NamedCuda || Text.contains("__global__") || Text.contains("__device__"))
    return Dialect::CUDA;
  return std::nullopt;
}

/// Takes the vendor's folders out of the search path. The toolkit that was
/// chosen comes back as a system folder, and ROCm goes behind our HIP headers.
static void removeVendorPaths(std::vector<std::string> &Flags,
                              vfs::FileSystem &FS) {
  for (auto Flag = Flags.begin(); Flag != Flags.end();) {
    if (*Flag != "-I" && *Flag != "-isystem") {
      ++Flag;
      continue;
    }
    StringRef Path = Flag[1];
    if (sys::path::filename(Path) == "cccl")
      Path = sys::path::parent_path(Path);
    if (toolkitHeadersIn(Path, FS)) {
      Flag = Flags.erase(Flag, Flag + 2);
      continue;
    }
    if (FS.exists(Path + "/hip/hip_runtime.h"))
      *Flag = "-idirafter";
    Flag += 2;
  }
}

/// Adds the passes that -arch=all or -arch=all-major means to this toolkit.
static void expandArchitectureSet(CompileFlags &Flags,
                                  const std::optional<Toolkit> &Cuda) {
  // The versions that have each, as 1208 for 12.8.
  struct Support {
    unsigned Number, Since = 0, Before = UINT_MAX;
  };
  static constexpr Support Supported[] = {{50, 0, 1300},
                                          {52, 0, 1300},
                                          {53, 0, 1300},
                                          {60, 0, 1300},
                                          {61, 0, 1300},
                                          {62, 0, 1300},
                                          {70, 0, 1300},
                                          {72, 0, 1300},
                                          {75},
                                          {80},
                                          {86},
                                          {87},
                                          {88, 1300},
                                          {89},
                                          {90},
                                          {100, 1208},
                                          {101, 1208, 1300},
                                          {103, 1209},
                                          {110, 1300},
                                          {120, 1208},
                                          {121, 1209}};
  if (Flags.ArchitectureSet.empty())
    return;
  unsigned Version = Cuda ? (Cuda->Major * 100) + Cuda->Minor
                          : (BuiltInMajor * 100) + BuiltInMinor;
  bool IsOldest = true;
  for (auto [Number, Since, Before] : Supported) {
    if (Version < Since || Version >= Before)
      continue;
    std::string Name = "sm_" + utostr(Number);
    if ((std::exchange(IsOldest, false) || Number % 10 == 0 ||
         Flags.ArchitectureSet == "all") &&
        !is_contained(Flags.Architectures, Name))
      Flags.Architectures.push_back(Name);
  }
}

Expected<DeviceCommand> DeviceCommand::create(StringRef File,
                                              ArrayRef<std::string> Args,
                                              StringRef WorkingDirectory,
                                              vfs::FileSystem &FS) {
  DeviceCommand Command;
  CompileFlags &Flags = Command.Flags;
  if (Error E = translateFlags(Args, WorkingDirectory, FS).moveInto(Flags))
    return E;
  Command.Language = Flags.Language
                         ? *Flags.Language
                         : dialectOfFile(File, FS).value_or(Dialect::CUDA);
  if (Command.Language == Dialect::CUDA) {
    if (Flags.Compiler.empty())
      if (Error E = translateFlags(Args, WorkingDirectory, FS,
                                   /*DefaultsToNvcc=*/true)
                        .moveInto(Flags))
        return E;
    if (Error E = findToolkit(Flags, FS).moveInto(Command.Cuda))
      return E;
    expandArchitectureSet(Flags, Command.Cuda);
  }
  erase_if(Flags.Architectures, [&](StringRef Architecture) {
    return dialectOf(Architecture) != Command.Language;
  });
  sort(Flags.Architectures,
       [](StringRef A, StringRef B) { return isOlder(B, A); });
  removeVendorPaths(Flags.ClangFlags, FS);
  return Command;
}

std::string DeviceCommand::prelude(StringRef PreludeRoot) const {
  return (PreludeRoot + (Language == Dialect::HIP ? "/hipcc.h" : "/nvcc.h"))
      .str();
}

std::string DeviceCommand::mainArchitecture() const {
  if (Flags.Architectures.empty())
    return usualArchitectures(Language).front().str();
  return Flags.Architectures.front();
}

bool DeviceCommand::isLockstep(StringRef Architecture) const {
  return runsInLockstep(Architecture) &&
         (Language == Dialect::HIP || !Flags.Architectures.empty());
}

std::string resourceDirectory() {
  static int Anchor;
  std::string Program = sys::fs::getMainExecutable("", &Anchor);
  SmallString<256> Installed =
      sys::path::parent_path(sys::path::parent_path(Program));
  sys::path::append(Installed, "lib", "synclint", "clang");
  if (sys::fs::exists(Installed + "/include/stddef.h"))
    return std::string(Installed);
  return SYNCLINT_CLANG_RESOURCE_DIR;
}

static void addCudaArguments(const std::optional<Toolkit> &Cuda,
                             const std::string &Root,
                             std::vector<std::string> &Args) {
  std::string Major = utostr(Cuda ? Cuda->Major : BuiltInMajor);
  std::string Minor = utostr(Cuda ? Cuda->Minor : BuiltInMinor);
  append_values(Args, "-x", "cuda", "-Xclang",
                "-target-sdk-version=" + Major + "." + Minor,
                "-D__CUDACC_VER_MAJOR__=" + Major,
                "-D__CUDACC_VER_MINOR__=" + Minor);
  if (Cuda) {
    // Naming this one would put it before the C++ library, which wraps it.
    if (Cuda->IncludeDirectory != "/usr/include")
      append_values(Args, "-isystem", Cuda->IncludeDirectory);
    append_values(Args, "-isystem", Cuda->IncludeDirectory + "/cccl");
  }
  // A toolkit may have been installed without some of its libraries.
  append_values(Args, Cuda ? "-idirafter" : "-isystem", Root + "/cuda");
}

std::vector<std::string> DeviceCommand::arguments(StringRef Architecture,
                                                  StringRef PreludeRoot) const {
  std::string Root = PreludeRoot.str();
  std::vector<std::string> Args = {
      "clang++", "-fsyntax-only", "--offload-device-only",
      "--offload-arch=" + clangArchitecture(Architecture), "-nogpuinc",
      "-nogpulib",
      // Keep the driver from looking for installations that it will not use.
      "--cuda-path=" + Root, "--rocm-path=" + Root, "-fuse-cuid=none",
      "-resource-dir=" + resourceDirectory(),
      "-std=" +
          (Flags.Standard.empty() ? DefaultStandard.str() : Flags.Standard),
      "-isystem" + Root + "/overrides", "-include", prelude(Root),
      "-ferror-limit=0", "-fbracket-depth=2048",
      // nvcc has `typeof` under every standard.
      "-fgnu-keywords",
      // A guess at a misspelt name would be analysed as if it were the code.
      "-fno-spell-checking"};
  append_range(Args, Leniencies);

  unsigned Lanes = warpSize(Architecture, Flags.ClangFlags);
  for (const std::string &Macro : architectureMacros(Architecture, Lanes))
    append_values(Args, "-U" + StringRef(Macro).split('=').first.str(),
                  "-D" + Macro);
  if (Language == Dialect::CUDA)
    addCudaArguments(Cuda, Root, Args);
  else
    append_values(Args, "-x", "hip", "-isystem", Root + "/hip");

  for (const std::string &Flag : Flags.ClangFlags)
    if (Language == Dialect::HIP || !StringRef(Flag).contains("wavefrontsize"))
      Args.push_back(Flag);
  append_values(Args, "-idirafter", Root + "/libraries");
  return Args;
}

} // namespace synclint
