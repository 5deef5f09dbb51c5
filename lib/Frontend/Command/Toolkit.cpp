//===- Toolkit.cpp - Finds the CUDA Toolkit's headers ---------------------===//

#include "Frontend/Command/Toolkit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace synclint {

/// Older toolkits' headers are less like what we parse than the built-in ones.
constexpr unsigned OldestMajorVersion = 12;

std::optional<Toolkit> toolkitHeadersIn(StringRef Directory,
                                        vfs::FileSystem &FS) {
  // The second comes with nvcc, and the runtime's headers are no use without.
  if (!FS.exists(Directory + "/cuda_runtime.h") ||
      !FS.exists(Directory + "/crt/host_config.h"))
    return std::nullopt;
  auto Api = FS.getBufferForFile(Directory + "/cuda_runtime_api.h");
  if (!Api)
    return std::nullopt;
  StringRef Text = (*Api)->getBuffer().split("#define CUDART_VERSION").second;
  Text = Text.ltrim();
  unsigned Version = 0;
  if (Text.consumeInteger(10, Version))
    return std::nullopt;
  return Toolkit{Directory.str(), Version / 1000, Version % 1000 / 10};
}

static std::optional<Toolkit> usable(std::optional<Toolkit> Found) {
  if (Found && Found->Major < OldestMajorVersion)
    return std::nullopt;
  return Found;
}

static std::optional<Toolkit> toolkitAt(StringRef Root, vfs::FileSystem &FS) {
  // conda's packages have only the folders under targets/.
  for (StringRef Folder : {"/include", "/targets/x86_64-linux/include",
                           "/targets/sbsa-linux/include"})
    if (auto Found = usable(toolkitHeadersIn((Root + Folder).str(), FS)))
      return Found;
  return std::nullopt;
}

static std::optional<Toolkit> toolkitOfNvcc(const Twine &Nvcc,
                                            vfs::FileSystem &FS) {
  SmallString<256> Real;
  if (!FS.exists(Nvcc) || FS.getRealPath(Nvcc, Real))
    return std::nullopt;
  return toolkitAt(sys::path::parent_path(sys::path::parent_path(Real)), FS);
}

static std::optional<Toolkit> toolkitOfBuild(const CompileFlags &Flags,
                                             vfs::FileSystem &FS) {
  if (sys::path::is_absolute(Flags.Compiler) &&
      sys::path::stem(Flags.Compiler) == "nvcc")
    if (auto Found = toolkitOfNvcc(Flags.Compiler, FS))
      return Found;
  for (const std::string &Flag : Flags.ClangFlags)
    if (sys::path::is_absolute(Flag))
      if (auto Found = usable(toolkitHeadersIn(Flag, FS)))
        return Found;
  return std::nullopt;
}

static std::optional<Toolkit> toolkitOfMachine(vfs::FileSystem &FS) {
  for (StringRef Variable : {"CUDA_PATH", "CUDA_HOME"})
    if (std::optional<std::string> Root = sys::Process::GetEnv(Variable))
      if (auto Found = toolkitAt(*Root, FS))
        return Found;
  std::string Path = sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Directory : split(Path, ':'))
    if (sys::path::is_absolute(Directory))
      if (auto Found = toolkitOfNvcc(Directory + "/nvcc", FS))
        return Found;
  for (StringRef Root : {"/usr/local/cuda", "/opt/cuda", "/usr"})
    if (auto Found = toolkitAt(Root, FS))
      return Found;
  return std::nullopt;
}

Expected<std::optional<Toolkit>> findToolkit(const CompileFlags &Flags,
                                             vfs::FileSystem &FS) {
  std::string Chosen = sys::Process::GetEnv("SYNCLINT_CUDA_PATH").value_or("");
  if (Flags.HideToolkit || Chosen == "none")
    return std::nullopt;
  if (Chosen.empty())
    Chosen = Flags.CudaPath.value_or("");
  if (Chosen.empty()) {
    std::optional<Toolkit> Found = toolkitOfBuild(Flags, FS);
    return Found ? Found : toolkitOfMachine(FS);
  }

  std::optional<Toolkit> Found = toolkitAt(Chosen, FS);
  if (!Found)
    return createStringError("no CUDA Toolkit of version " +
                             Twine(OldestMajorVersion) + " or later in '" +
                             Chosen +
                             "'; set SYNCLINT_CUDA_PATH=none to use "
                             "the built-in headers");
  return Found;
}

} // namespace synclint
