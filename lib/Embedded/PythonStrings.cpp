//===- PythonStrings.cpp - CUDA source in Python strings ------------------===//

#include "Embedded/PythonStrings.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace synclint::embedded {

static bool fromJSON(const json::Value &Value, TracedLaunch &Out,
                     json::Path At) {
  json::ObjectMapper Object(Value, At);
  const auto MapShape = [&](StringLiteral Key, auto &Shape) {
    std::vector<std::optional<int64_t>> Extents;
    if (!Object.map(Key, Extents) || Extents.size() != Shape.size())
      return false;
    copy(Extents, Shape.begin());
    return true;
  };
  return Object && Object.map("kernel", Out.Kernel) &&
         Object.map("origin", Out.Origin) && MapShape("grid", Out.Grid) &&
         MapShape("block", Out.Block) && Object.map("arguments", Out.Arguments);
}

static bool fromJSON(const json::Value &Value, CompiledString &Out,
                     json::Path At) {
  json::ObjectMapper Object(Value, At);
  auto &[Code, How] = Out;
  return Object && Object.map("text", Code.Text) &&
         Object.map("origins", Code.Origins) &&
         Code.Text.size() == Code.Origins.size() &&
         Object.map("nvrtc", How.UsesNvrtc) && Object.map("flags", How.Flags) &&
         Object.map("seen", How.IsSeen) &&
         Object.map("unknown", How.UnknownOptions) &&
         Object.map("launches", How.Launches);
}

static bool fromJSON(const json::Value &Value, PythonStrings &Out,
                     json::Path At) {
  json::ObjectMapper Object(Value, At);
  return Object && Object.map("sources", Out.Strings) &&
         Object.map("problem", Out.Problem) &&
         Object.map("imports", Out.Imports);
}

/// Each module's name and then its text, in the order of their imports.
static constexpr StringLiteral Modules[] = {
#include "PythonModules.inc"
};

static constexpr StringLiteral Loader = R"(
import sys, types
if sys.version_info < (3, 9, 2):
    sys.exit("it is older than 3.9.2")
for name, text in zip(sys.argv[1::2], sys.argv[2::2]):
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(text, name, "exec"), vars(module))
module.main()
)";

Expected<PythonStrings> findPythonStrings(StringRef Program) {
  ErrorOr<std::string> Python = sys::findProgramByName("python3");
  if (!Python)
    return createStringError("reading Python takes python3, which is not on "
                             "PATH; install it, or exclude this file");

  // The standard input, output and error.
  SmallString<128> Streams[3];
  FileRemover Removers[3];
  for (auto [Path, Remover] : zip_equal(Streams, Removers)) {
    if (std::error_code EC = sys::fs::createTemporaryFile("synclint", "", Path))
      return createStringError(
          "cannot create a temporary file: " + EC.message() +
          "; set TMPDIR to a folder with room");
    Remover.setFile(Path);
  }
  if (Error E = writeToOutput(Streams[0], [&](raw_ostream &OS) {
        OS << Program;
        return Error::success();
      }))
    return E;

  // -I and -S keep the user's modules and start-up files out.
  std::vector<StringRef> Args = {*Python, "-I", "-S", "-Wignore", "-c", Loader};
  append_range(Args, Modules);
  int Status = sys::ExecuteAndWait(
      *Python, Args, /*Env=*/std::nullopt,
      {Streams[0].str(), Streams[1].str(), Streams[2].str()});
  auto Output = MemoryBuffer::getFile(Streams[Status == 0 ? 1 : 2]);
  StringRef Text = Output ? (*Output)->getBuffer().trim() : "";
  if (Status != 0)
    return createStringError(*Python +
                             " failed: " + Text.substr(Text.rfind('\n') + 1) +
                             "; put a working python3 first on PATH");
  return json::parse<PythonStrings>(Text, "python3's answer");
}

} // namespace synclint::embedded
