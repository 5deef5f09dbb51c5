//===- LineDiff.cpp - The lines in which two texts differ -----------------===//

#include "Support/LineDiff.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Transforms/Utils/LongestCommonSequence.h"

using namespace llvm;

namespace synclint {

std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
    Text = Text.drop_front(Lines.back().size());
  }
  return Lines;
}

std::vector<LineChange> diffLines(ArrayRef<StringRef> Old,
                                  ArrayRef<StringRef> New) {
  // A line that the other side lacks cannot match, and would only cost memory.
  auto Number = [](ArrayRef<StringRef> Lines, ArrayRef<StringRef> Other) {
    DenseSet<StringRef> InOther;
    for (StringRef Line : Other)
      InOther.insert(Line.rtrim("\r\n"));
    std::vector<std::pair<size_t, StringRef>> Numbered;
    for (auto [Index, Line] : enumerate(Lines))
      if (InOther.contains(Line.rtrim("\r\n")))
        Numbered.emplace_back(Index, Line.rtrim("\r\n"));
    return Numbered;
  };
  // The matches come last first.
  std::vector<std::pair<size_t, size_t>> Matches = {{Old.size(), New.size()}};
  longestCommonSequence<size_t, StringRef,
                        ArrayRef<std::pair<size_t, StringRef>>>(
      Number(Old, New), Number(New, Old), std::equal_to<StringRef>(),
      [&](size_t InOld, size_t InNew) { Matches.emplace_back(InOld, InNew); });

  std::vector<LineChange> Changes;
  size_t OldNext = 0, NewNext = 0;
  for (auto [InOld, InNew] : reverse(Matches)) {
    if (InOld != OldNext || InNew != NewNext)
      Changes.push_back({OldNext, InOld, NewNext, InNew});
    OldNext = InOld + 1;
    NewNext = InNew + 1;
  }
  return Changes;
}

} // namespace synclint
