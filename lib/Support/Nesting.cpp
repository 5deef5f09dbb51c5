//===- Nesting.cpp - Bounds the depth of JSON and YAML --------------------===//

#include "Support/Nesting.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace synclint {

static Error tooDeep() {
  return createStringError("it nests more than " + Twine(MaxNestingDepth) +
                           " levels deep");
}

void forEachUnquoted(StringRef JSON, function_ref<void(size_t)> Visit) {
  bool InString = false;
  for (size_t At = 0; At < JSON.size(); ++At) {
    if (JSON[At] == '"')
      InString = !InString;
    else if (!InString)
      Visit(At);
    else if (JSON[At] == '\\')
      ++At;
  }
}

Expected<json::Value> parseJSON(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  int64_t Depth = 0, Deepest = 0;
  forEachUnquoted(Text, [&](size_t At) {
    if (Text[At] == '[' || Text[At] == '{')
      Deepest = std::max(Deepest, ++Depth);
    else if (Text[At] == ']' || Text[At] == '}')
      --Depth;
  });
  if (Deepest > MaxNestingDepth)
    return tooDeep();
  return json::parse(Text);
}

/// The parser is lazy, so it goes no deeper than this walk.
static bool nestsWithin(yaml::Node *Node, unsigned Levels) {
  if (!isa_and_nonnull<yaml::SequenceNode, yaml::MappingNode>(Node))
    return true;
  if (Levels == 0)
    return false;
  if (auto *Items = dyn_cast<yaml::SequenceNode>(Node)) {
    for (yaml::Node &Item : *Items)
      if (!nestsWithin(&Item, Levels - 1))
        return false;
    return true;
  }
  for (yaml::KeyValueNode &Entry : *cast<yaml::MappingNode>(Node))
    if (!nestsWithin(Entry.getKey(), Levels - 1) ||
        !nestsWithin(Entry.getValue(), Levels - 1))
      return false;
  return true;
}

Error checkYAMLNesting(StringRef Text) {
  SourceMgr Quiet;
  Quiet.setDiagHandler([](const SMDiagnostic &, void *) {});
  yaml::Stream Documents(Text, Quiet);
  for (yaml::Document &Each : Documents)
    if (!nestsWithin(Each.getRoot(), MaxNestingDepth))
      return tooDeep();
  return Error::success();
}

} // namespace synclint
