//===- Reader.cpp - Reads the printed form of the IR ----------------------===//

#include "IR/Reader.h"
#include "IR/Spelling.h"
#include "IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace synclint {

using llvm::StringRef;

/// Anything may be named before its line, so a first mention creates it. After
/// a fault the reader goes on with harmless values, and reports the first.
class IRReader {
public:
  explicit IRReader(TextModule &Into) : Into(Into) {}
  llvm::Error read(StringRef Text);

private:
  void fail(const llvm::Twine &Message) {
    if (Fault.empty())
      Fault = ("line " + llvm::Twine(LineNumber) + ": " + Message).str();
  }
  StringRef takeWord();
  int64_t number(StringRef Digits);
  SourceSpan span(StringRef Digits) { return {uint32_t(number(Digits))}; }
  StringRef text(StringRef Quoted);
  Type type(StringRef Word);
  std::array<unsigned, 3> shape(StringRef List);

  template <typename T>
  T &mention(llvm::StringMap<T *> &Table, StringRef Label, auto Create) {
    T *&Entry = Table[Label];
    if (!Entry) {
      Entry = Create();
      Undefined.insert(Label);
    }
    return *Entry;
  }
  void define(StringRef Label) {
    if (!Undefined.erase(Label))
      fail("'" + Label + "' is defined twice");
  }
  Object &object(StringRef Label) {
    return mention(Objects, Label,
                   [&] { return &Into.Objects.emplace_back(); });
  }
  Function &function(StringRef Label) {
    return mention(Functions, Label,
                   [&] { return &Into.Owned.emplace_back(Into.Bodies); });
  }
  Block &block(StringRef Label) {
    return mention(Blocks, Label, [&] { return Current->Code.createBlock(); });
  }
  Instruction &value(StringRef Label) {
    return mention(Values, Label, [&] {
      return Current->Code.create(Opcode::Undef, VoidType);
    });
  }

  void readLine();
  void readObject();
  void readFunction();
  void readParameter();
  void readInstruction(StringRef Label);
  void readAttribute(Instruction &I, StringRef Word);
  void finishFunction();

  TextModule &Into;
  StringRef Rest;
  unsigned LineNumber = 0;
  std::string Fault;
  Function *Current = nullptr;
  llvm::StringMap<Object *> Objects;
  llvm::StringMap<Function *> Functions;
  llvm::StringMap<Block *> Blocks;
  llvm::StringMap<Instruction *> Values;
  llvm::StringSet<> Undefined;
};

StringRef IRReader::takeWord() {
  Rest = Rest.ltrim();
  if (Rest.starts_with(";"))
    return Rest = {};
  bool InQuotes = false;
  const StringRef Word = Rest.take_while([&](char C) {
    InQuotes ^= C == '"';
    return InQuotes || !llvm::isSpace(C);
  });
  Rest = Rest.drop_front(Word.size());
  return Word;
}

int64_t IRReader::number(StringRef Digits) {
  int64_t Value = 0;
  if (Digits.getAsInteger(10, Value))
    fail("expected a number, not '" + Digits + "'");
  return Value;
}

StringRef IRReader::text(StringRef Quoted) {
  if (!Quoted.consume_front("\"") || !Quoted.consume_back("\""))
    fail("expected text in quotes");
  std::string Plain, Byte;
  while (!Quoted.empty()) {
    const StringRef Run = Quoted.take_until([](char C) { return C == '\\'; });
    if (!llvm::tryGetFromHex(Quoted.substr(Run.size() + 1, 2), Byte))
      fail("expected two hexadecimal digits after a backslash");
    Plain += Run.str() + std::exchange(Byte, {});
    Quoted = Quoted.substr(Run.size() + 3);
  }
  return Into.Strings.save(Plain);
}

Type IRReader::type(StringRef Word) {
  const size_t Class = Word.empty() ? 0 : TypeLetters.find(Word.front());
  const int64_t Bits = Word.empty() ? 0 : number(Word.drop_front());
  const Type Ty = {Type::Kind(Class),
                   uint32_t(Class == Type::Bool ? 1 : Bits / 8)};
  if (Class != StringRef::npos &&
      (!Ty.isInteger() || (Ty.Size >= 1 && Ty.Size <= 8)))
    return Ty;
  fail("'" + Word + "' is not a type");
  return VoidType;
}

std::array<unsigned, 3> IRReader::shape(StringRef List) {
  std::array<unsigned, 3> Extents;
  for (unsigned &Extent : Extents) {
    Extent = number(List.split(',').first);
    List = List.split(',').second;
  }
  return Extents;
}

void IRReader::readObject() {
  const StringRef Label = takeWord();
  Object &Memory = object(Label);
  define(Label);
  for (StringRef Word; !(Word = takeWord()).empty();) {
    const auto [Key, Value] = Word.split('=');
    if (const auto *Space = llvm::find(SpaceWords, Word);
        Space != std::end(SpaceWords))
      Memory.Space = Object::Kind(Space - SpaceWords);
    else if (Key == "size")
      Memory.Size = number(Value);
    else if (Key == "base")
      Memory.Base = number(Value);
    else if (Key == "element")
      Memory.ElementSize = number(Value);
    else if (Key == "extent")
      Memory.Extents.push_back(number(Value));
    else if (Key == "name")
      Memory.Name = text(Value);
    else
      fail("an object has no '" + Key + "'");
  }
}

void IRReader::readFunction() {
  finishFunction();
  const StringRef Label = takeWord();
  Function &F = *(Current = &function(Label));
  define(Label);
  Into.Functions.push_back(&F);
  for (StringRef Word; !(Word = takeWord()).empty();) {
    const auto [Key, Value] = Word.split('=');
    if (const auto *Property = llvm::find_if(
            FunctionWords, [&](const auto &Row) { return Row.first == Word; });
        Property != std::end(FunctionWords))
      F.*Property->second = true;
    else if (Key == "name")
      F.Name = text(Value);
    else if (Key == "address")
      F.Address = number(Value);
    else if (Key == "at")
      F.Loc = span(Value);
    else if (Key == "error")
      F.ErrorLoc = span(Value);
    else if (Key == "omitted")
      F.Omitted.push_back(span(Value));
    else if (Key == "threads")
      F.MaxThreads = number(Value);
    else if (Key == "block")
      F.BlockShape = shape(Value);
    else if (Key == "cluster")
      F.ClusterShape = shape(Value);
    else
      fail("a function has no '" + Key + "'");
  }
}

void IRReader::readParameter() {
  Parameter &Declared = Current->Parameters.emplace_back();
  Declared.Ty = type(takeWord());
  for (StringRef Word; !(Word = takeWord()).empty();) {
    const auto [Key, Value] = Word.split('=');
    if (Word == "coalesced")
      Declared.IsCoalescedGroup = true;
    else if (Key == "name")
      Declared.Name = text(Value);
    else if (Key == "size")
      Declared.ObjectSize = number(Value);
    else
      Declared.Fields.emplace_back(number(Key), text(Value));
  }
}

void IRReader::readAttribute(Instruction &I, StringRef Word) {
  const auto [Key, Value] = Word.split('=');
  for (const auto &[Spelling, Set] : FlagWords)
    if (Word == Spelling)
      return I.set(Set);
  for (const auto &[Name, Slot] :
       llvm::zip(opcodeInfo(I.Op).Attributes, I.Attributes))
    if (!Name.empty() && Key == Name) {
      Slot = number(Value);
      return;
    }
  if (Key == "folded")
    I.Constant = number(Value);
  else if (Key == "name")
    I.Name = text(Value);
  else if (Key == "at")
    I.Span = span(Value);
  else
    fail("'" + opcodeInfo(I.Op).Spelling + "' has no '" + Key + "'");
}

void IRReader::readInstruction(StringRef Label) {
  Instruction &I = value(Label);
  define(Label);
  if (takeWord() != "=")
    return fail("expected '='");
  const auto [Spelling, TypeName] = takeWord().split('.');
  const std::optional<Opcode> Op = findOpcode(Spelling);
  if (!Op)
    return fail("'" + Spelling + "' is not an opcode");
  I.Op = *Op;
  I.Ty = type(TypeName);
  Current->Code.Blocks.back()->append(&I);
  for (StringRef Word; !(Word = takeWord()).empty();) {
    if (Word.starts_with("%"))
      I.Operands.push_back(&value(Word));
    else if (Word.starts_with("&"))
      I.Memory = &object(Word);
    else if (Word.starts_with("@"))
      I.Callee = &function(Word);
    else if (Word.starts_with("b") && !Word.contains('='))
      I.Parent->link(&block(Word));
    else
      readAttribute(I, Word);
  }
  if (I.Op == Opcode::Const)
    I.Constant = I.value();
  if (I.Op == Opcode::Param && I.parameterIndex() >= Current->Parameters.size())
    fail("the function has no such parameter");
}

void IRReader::finishFunction() {
  for (const StringRef Label : Undefined.keys())
    if (Values.contains(Label) || Blocks.contains(Label))
      fail("'" + Label + "' is not defined");
  Values.clear();
  Blocks.clear();
  if (!Current || !Fault.empty())
    return;
  Current->HasBody = Current->Defined = !Current->Code.Blocks.empty();
  if (llvm::Error E = verify(Current->Code))
    fail(toString(std::move(E)));
}

void IRReader::readLine() {
  StringRef First = takeWord();
  if (First.empty())
    return;
  if (First == "object")
    return readObject();
  if (First == "function")
    return readFunction();
  if (Current && First == "parameter")
    return readParameter();
  if (Current && First.starts_with("b") && First.consume_back(":")) {
    Current->Code.place(&block(First));
    return define(First);
  }
  if (Current && !Current->Code.Blocks.empty() && First.starts_with("%"))
    return readInstruction(First);
  fail("unexpected '" + First + "'");
}

llvm::Error IRReader::read(StringRef Text) {
  while (!Text.empty() && Fault.empty()) {
    std::tie(Rest, Text) = Text.split('\n');
    ++LineNumber;
    readLine();
  }
  finishFunction();
  if (!Undefined.empty())
    fail("'" + Undefined.begin()->first() + "' is not defined");
  return Fault.empty() ? llvm::Error::success()
                       : llvm::createStringError(Fault);
}

llvm::Expected<std::unique_ptr<TextModule>> readModule(StringRef Text) {
  auto Read = std::make_unique<TextModule>();
  if (llvm::Error E = IRReader(*Read).read(Text))
    return E;
  return Read;
}

} // namespace synclint
