//===- IncludeOrder.cpp - Puts headers after their includers --------------===//

#include "Driver/IncludeOrder.h"
#include "Support/Includes.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <queue>

using namespace llvm;

namespace synclint {

std::vector<std::string> includedNames(StringRef Text) {
  std::vector<std::string> Names;
  for (const Include &Line : findIncludes(Text))
    Names.emplace_back(Line.name().ltrim("./"));
  return Names;
}

/// For each file, those that it may include and that can wait for it.
static std::vector<std::vector<size_t>> findEdges(ArrayRef<IncludeNode> Files) {
  StringMap<std::vector<size_t>> ByName;
  for (auto [Index, File] : enumerate(Files))
    if (File.CanWait)
      ByName[sys::path::filename(File.Path)].push_back(Index);

  std::vector<std::vector<size_t>> Edges(Files.size());
  for (auto [Index, File] : enumerate(Files))
    for (StringRef Name : File.Includes)
      for (size_t Target : ByName.lookup(sys::path::filename(Name)))
        if (Target != Index && StringRef(Files[Target].Path).ends_with(Name))
          Edges[Index].push_back(Target);
  return Edges;
}

std::vector<IncludePlace> orderByIncludes(ArrayRef<IncludeNode> Files) {
  std::vector<std::vector<size_t>> Edges = findEdges(Files);
  std::vector<IncludePlace> Places(Files.size());
  BitVector Placed(Files.size()), Included(Files.size());
  for (const std::vector<size_t> &Targets : Edges)
    for (size_t Target : Targets)
      Included.set(Target);

  std::queue<size_t> Queue;
  auto Place = [&](size_t File, IncludePlace Where) {
    Places[File] = Where;
    Placed.set(File);
    Queue.push(File);
  };
  unsigned Trees = 0;
  for (size_t File = 0; File != Files.size(); ++File)
    if (!Included[File])
      Place(File, {0, Trees++});
  while (!Placed.all()) {
    // The files that are left only include each other.
    if (Queue.empty())
      Place(Placed.find_first_unset(), {0, Trees++});
    IncludePlace Parent = Places[Queue.front()];
    for (size_t Target : Edges[Queue.front()])
      if (!Placed[Target])
        Place(Target, {Parent.Depth + 1, Parent.Tree});
    Queue.pop();
  }
  return Places;
}

} // namespace synclint
