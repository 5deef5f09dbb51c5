//===- Linking.h - What the files of a run tell each other ------*- C++ -*-===//
//
// A file is first checked alone, and its Linkage says what it would like to
// know. If other files know it, the driver has them export code, and checks the
// first file again with those Imports. All of this is plain data.
//
//===----------------------------------------------------------------------===//

#ifndef SYNCLINT_CORE_LINKING_H
#define SYNCLINT_CORE_LINKING_H

#include "Core/Result.h"
#include <array>
#include <map>
#include <optional>
#include <set>

namespace synclint {

/// Names a function alike in all translation units.
struct LinkName {
  /// As a caller writes it, without namespaces or template arguments.
  std::string Identifier;
  /// The qualified name and the type. Empty for C linkage.
  std::string Signature;

  auto operator<=>(const LinkName &) const = default;
};

struct Linkage {
  /// The user's external functions that it defines, other than inline ones, and
  /// those that it names without defining them.
  std::set<LinkName> Defined, Undefined;
  /// The words of host code that the AST may lack. It may call any of them.
  std::set<std::string> Obscured;
  bool HasMain = false;

  /// The kernels whose verdicts rest on their launches, and the external
  /// functions that lead to those launches.
  std::set<LinkName> WantedKernels, WantedWrappers;
  /// Those of the wrappers that the file itself calls.
  std::set<LinkName> CalledWrappers;
  /// The device functions that kernels call, and that have no body here.
  std::set<LinkName> WantedBodies;
};

/// What the search for launches needs to know of a function, besides its code.
struct FunctionLinkage {
  /// Empty unless it is a kernel or externally visible.
  LinkName Name;
  /// Other files can call it, and their calls are not checked with them.
  bool IsExternal = false;
  /// It runs only where it is named, so its callers give its arguments.
  bool IsCalledByName = false;
  /// Each file that uses it has a copy, which does not run unless it is named.
  bool IsCopied = false;
  bool IsLambda = false;

  bool operator==(const FunctionLinkage &) const = default;
};

enum class ExportKind : uint8_t {
  /// The host code that leads to functions and kernels of other files.
  Callers,
  /// The external device functions.
  Bodies,
  /// The host code that leads to any kernel, for the file's own device passes.
  HostPass,
};

struct ExportedFunction {
  FunctionLinkage Linkage;
  /// It stands for the function of this name that the importer knows.
  bool IsReference = false;

  bool operator==(const ExportedFunction &) const = default;
};

/// See ASTModule::Use.
struct ExportedUse {
  int64_t Owner = 0, Innermost = 0;
  bool IsCall = false;

  bool operator==(const ExportedUse &) const = default;
};

/// Functions are known by Function::Address.
struct ExportedCode {
  ExportKind Kind = ExportKind::Callers;
  /// As printModule gives it.
  std::string IR;
  /// By SourceSpan::Index.
  std::map<uint32_t, Location> Places;
  std::map<int64_t, ExportedFunction> Functions;
  std::map<int64_t, std::vector<ExportedUse>> Uses;
  /// The names of the variables that files share, by Object::Base.
  std::map<int64_t, std::string> Variables;
  /// Another architecture or macro gives these functions other code.
  bool HasVariants = false;

  bool operator==(const ExportedCode &) const = default;
};

/// A launch that is written in another language. What is not constant is empty.
struct ForeignLaunch {
  /// With any template arguments. Empty if it may be any kernel.
  std::string Kernel;
  Location Where;
  std::array<std::optional<int64_t>, 3> Grid, Block;
  std::vector<std::optional<int64_t>> Arguments;
};

struct Imports {
  std::vector<ExportedCode> Code;
  std::vector<ForeignLaunch> Launches;
  /// The external functions that have no callers but those in the file and in
  /// Code. If not given, that is all of them in a file with `main`.
  std::optional<std::set<LinkName>> Closed;
};

} // namespace synclint

#endif
