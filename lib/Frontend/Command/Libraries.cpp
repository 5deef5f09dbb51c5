//===- Libraries.cpp - The library headers that a file uses ---------------===//

#include "Frontend/Command/Libraries.h"
#include "Support/Includes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace synclint {
namespace {

/// A file that includes one of these gets them all, since they share nearly all
/// that they declare.
constexpr StringLiteral StandardHeaders[] = {
    "algorithm",     "array",   "atomic",     "chrono",  "complex",
    "deque",         "fstream", "functional", "iomanip", "iostream",
    "iterator",      "list",    "map",        "memory",  "mutex",
    "numeric",       "queue",   "random",     "set",     "sstream",
    "stdexcept",     "string",  "thread",     "tuple",   "unordered_map",
    "unordered_set", "vector"};

/// The start of the names of the headers that are large and need the above.
constexpr StringLiteral LargeLibraries[] = {
    "ATen/", "c10/", "cub/", "cuda/", "hipcub/", "thrust/", "torch/"};
/// Any one of these brings in most of what the others and their siblings need.
constexpr StringLiteral BulkHeaders[] = {
    "cub/cub.cuh", "thrust/device_vector.h", "thrust/execution_policy.h"};
/// As slow as the large ones, but without need of the C++ library.
constexpr StringLiteral SlowHeaders[] = {"cooperative_groups.h"};
/// Those of the toolkit's other headers that are worth precompiling.
constexpr StringLiteral SmallLibraries[] = {"cooperative_groups",
                                            "cublasLt.h",
                                            "cublas_v2.h",
                                            "cuda.h",
                                            "cuda_bf16.h",
                                            "cuda_fp16.h",
                                            "cuda_fp4.h",
                                            "cuda_fp8.h",
                                            "cudnn.h",
                                            "cufft.h",
                                            "curand.h",
                                            "curand_kernel.h",
                                            "cusolverDn.h",
                                            "cusparse.h",
                                            "hip/hip_bf16.h",
                                            "hip/hip_fp16.h",
                                            "mma.h",
                                            "nvtx3/nvToolsExt.h"};

bool startsWithAny(StringRef Name, ArrayRef<StringLiteral> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

/// Follows includes through the user's files. It takes no notice of conditions:
/// a wrong guess only costs time.
class IncludeWalk {
public:
  IncludeWalk(const CompileFlags &Flags, vfs::FileSystem &FS)
      : FS(FS), Folders(Flags.pathsAfter({"-I", "-iquote"})) {
    for (const std::string &Forced : Flags.pathsAfter({"-include"}))
      enqueue(Forced);
  }

  /// The names that lead to none of the user's files.
  std::set<std::string> librariesFrom(StringRef File) {
    enqueue(File);
    while (!Pending.empty())
      read(Pending.pop_back_val());
    return std::move(Libraries);
  }

private:
  void enqueue(StringRef File) {
    SmallString<256> Path(File);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (Seen.insert(Path).second)
      Pending.emplace_back(Path);
  }

  bool enqueueFrom(StringRef Folder, StringRef Name) {
    std::string Path = (Folder + "/" + Name).str();
    ErrorOr<vfs::Status> Stat = FS.status(Path);
    if (!Stat || !Stat->isRegularFile())
      return false;
    enqueue(Path);
    return true;
  }

  void read(const std::string &File) {
    auto Buffer = FS.getBufferForFile(File);
    if (!Buffer)
      return;
    for (const Include &Line : findIncludes((*Buffer)->getBuffer())) {
      const StringRef Name = Line.name();
      if (!Line.isAngled() && enqueueFrom(sys::path::parent_path(File), Name))
        continue;
      if (Searched.insert(Name).second &&
          none_of(Folders, [&](StringRef F) { return enqueueFrom(F, Name); }))
        Libraries.insert(Name.str());
    }
  }

  vfs::FileSystem &FS;
  std::vector<std::string> Folders;
  SmallVector<std::string> Pending;
  StringSet<> Seen, Searched;
  std::set<std::string> Libraries;
};

} // namespace

std::string includeIfPresent(StringRef Name) {
  return ("#if __has_include(<" + Name + ">)\n#include <" + Name +
          ">\n#endif\n")
      .str();
}

LibraryLayers libraryLayers(StringRef File, const CompileFlags &Flags,
                            vfs::FileSystem &FS) {
  std::string Standard, Bulk, Large, Small;
  bool UsesStandard = false;
  for (const std::string &Name : IncludeWalk(Flags, FS).librariesFrom(File)) {
    bool IsLarge = startsWithAny(Name, LargeLibraries);
    UsesStandard |= IsLarge || is_contained(StandardHeaders, Name);
    if (Bulk.empty() && is_contained(BulkHeaders, Name))
      Bulk = includeIfPresent(Name);
    // A library's inner headers may need others before them.
    else if ((IsLarge && !StringRef(Name).contains("detail")) ||
             is_contained(SlowHeaders, Name))
      Large += includeIfPresent(Name);
    else if (startsWithAny(Name, SmallLibraries))
      Small += includeIfPresent(Name);
  }
  if (UsesStandard)
    for (StringRef Name : StandardHeaders)
      Standard += includeIfPresent(Name);
  return {Standard, {Bulk, Large, Small}};
}

bool isLibraryMacro(StringRef Name) {
  return startsWithAny(Name, {"_", "NDEBUG", "CCCL_", "CUB_", "CUDA_",
                              "LIBCUDACXX_", "THRUST_"});
}

StringRef umbrellaHeader(StringRef Name) {
  static constexpr std::pair<StringLiteral, StringLiteral> Umbrellas[] = {
      {"ATen/", "torch/extension.h"},   {"THC/", "torch/extension.h"},
      {"c10/", "torch/extension.h"},    {"torch/", "torch/extension.h"},
      {"cub/", "cub/cub.cuh"},          {"cuda/std/", "cuda/std/utility"},
      {"hipcub/", "hipcub/hipcub.hpp"}, {"thrust/", "thrust/device_vector.h"}};
  for (const auto &[Prefix, Umbrella] : Umbrellas)
    if (Name.starts_with(Prefix))
      return Umbrella;
  return {};
}

StringRef headerDeclaring(StringRef Name, Dialect Language) {
  struct Row {
    StringLiteral Names, ForCuda, ForHip = "";
  };
  static constexpr Row Rows[] = {
      {"texture|surface", "texture_references.h"},
      {"u?int(8|16|32|64|ptr)_t|U?INT(8|16|32|64)_M(IN|AX)", "cstdint"},
      {"(u?int|[iu])(8|16|32|64)|uchar", "short_type_names.h"},
      {"ranges", "algorithm"},
      {"CUDART_(INF|NAN|PI)(_F)?", "math_constants.h"},
      {"(FLT|DBL)_(MIN|MAX|EPSILON)", "cfloat"},
      {"(__)?half2?", "cuda_fp16.h", "hip/hip_fp16.h"},
      {"(__)?(nv|hip)_bfloat162?", "cuda_bf16.h", "hip/hip_bf16.h"},
      {"(cu|hip)(Float|Double)?Complex", "cuComplex.h", "hip/hip_complex.h"},
      {"(cu|hip)randState.*", "curand_kernel.h", "hiprand/hiprand_kernel.h"},
      {"cooperative_groups", "cooperative_groups.h",
       "hip/hip_cooperative_groups.h"},
      {"(hip)?cub", "cub/cub.cuh", "hipcub/hipcub.hpp"},
      {"nvcuda", "mma.h"},
      {"at|c10|torch", "torch/extension.h"}};
  for (const Row &Each : Rows)
    if (Regex(("^(" + Each.Names + ")$").str()).match(Name))
      return Language == Dialect::HIP && !Each.ForHip.empty() ? Each.ForHip
                                                              : Each.ForCuda;
  return {};
}

} // namespace synclint
