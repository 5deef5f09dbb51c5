//===- Printer.cpp - The IR as text ---------------------------------------===//

#include "IR/Printer.h"
#include "IR/Spelling.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace synclint {

class IRPrinter {
public:
  explicit IRPrinter(llvm::raw_ostream &OS) : OS(OS) {}

  void print(const Instruction &I);
  void print(const Body &Code);
  void printModule(llvm::ArrayRef<const Function *> Defined);

private:
  void print(Type Ty) { OS << TypeLetters[Ty.Class] << Ty.bits(); }
  void number(llvm::StringRef Key, int64_t Value) {
    if (Value != 0)
      OS << ' ' << Key << '=' << Value;
  }
  void text(llvm::StringRef Key, llvm::StringRef Value);
  void shape(llvm::StringRef Key,
             const std::optional<std::array<unsigned, 3>> &Extents);
  void declare(const Object &Memory);
  void declare(const Function &F, bool WithBody);
  template <typename T>
  void label(char Sigil, const T &Named,
             llvm::MapVector<const T *, unsigned> &Numbers);

  llvm::raw_ostream &OS;
  llvm::MapVector<const Object *, unsigned> Objects;
  llvm::MapVector<const Function *, unsigned> Functions;
};

void IRPrinter::text(llvm::StringRef Key, llvm::StringRef Value) {
  if (Value.empty())
    return;
  OS << ' ' << Key << "=\"";
  for (const char C : Value)
    if (C == '"' || C == '\\' || !llvm::isPrint(C))
      OS << '\\' << llvm::toHex(llvm::StringRef(&C, 1));
    else
      OS << C;
  OS << '"';
}

void IRPrinter::shape(llvm::StringRef Key,
                      const std::optional<std::array<unsigned, 3>> &Extents) {
  if (Extents)
    OS << ' ' << Key << '=' << (*Extents)[0] << ',' << (*Extents)[1] << ','
       << (*Extents)[2];
}

/// Names need not be unique, so a label ends in a number.
template <typename T>
void IRPrinter::label(char Sigil, const T &Named,
                      llvm::MapVector<const T *, unsigned> &Numbers) {
  OS << ' ' << Sigil << Named.Name.take_while(llvm::isAlnum) << '.'
     << Numbers.try_emplace(&Named, Numbers.size()).first->second;
}

void IRPrinter::print(const Instruction &I) {
  const OpcodeInfo &Info = opcodeInfo(I.Op);
  OS << '%' << I.Id << " = " << Info.Spelling;
  if (I.Ty.Class != Type::Void) {
    OS << '.';
    print(I.Ty);
  }
  for (const Instruction *Operand : I.Operands)
    OS << " %" << Operand->Id;
  if (I.isTerminator() && I.Parent)
    for (const Block *Successor : I.Parent->Successors)
      OS << " b" << Successor->Id;
  if (I.Memory)
    label('&', *I.Memory, Objects);
  if (I.Callee)
    label('@', *I.Callee, Functions);
  for (const auto &[Key, Value] : llvm::zip(Info.Attributes, I.Attributes))
    if (!Key.empty())
      number(Key, Value);
  for (const auto &[Word, Set] : FlagWords)
    if (I.is(Set))
      OS << ' ' << Word;
  if (I.Constant && I.Op != Opcode::Const)
    OS << " folded=" << *I.Constant;
  text("name", I.Name);
  number("at", I.Span.Index);
}

void IRPrinter::print(const Body &Code) {
  for (const Block *B : Code.Blocks) {
    OS << 'b' << B->Id << ":\n";
    for (const Instruction *I : B->Instructions) {
      OS << "  ";
      print(*I);
      OS << '\n';
    }
  }
}

void IRPrinter::declare(const Object &Memory) {
  OS << "object";
  label('&', Memory, Objects);
  OS << ' ' << SpaceWords[Memory.Space];
  if (Memory.Size != Object::Spacing)
    OS << " size=" << Memory.Size;
  number("base", Memory.Base);
  number("element", Memory.ElementSize);
  for (const int64_t Extent : Memory.Extents)
    OS << " extent=" << Extent;
  text("name", Memory.Name);
  OS << '\n';
}

void IRPrinter::declare(const Function &F, bool WithBody) {
  OS << "function";
  label('@', F, Functions);
  for (const auto &[Word, Member] : FunctionWords)
    if (F.*Member)
      OS << ' ' << Word;
  text("name", F.Name);
  number("address", F.Address);
  number("at", F.Loc.Index);
  number("error", F.ErrorLoc.Index);
  for (const SourceSpan Place : F.Omitted)
    number("omitted", Place.Index);
  number("threads", F.MaxThreads.value_or(0));
  shape("block", F.BlockShape);
  shape("cluster", F.ClusterShape);
  OS << '\n';
  if (!WithBody)
    return;
  for (const Parameter &Declared : F.Parameters) {
    OS << "parameter ";
    print(Declared.Ty);
    text("name", Declared.Name);
    number("size", Declared.ObjectSize);
    OS << (Declared.IsCoalescedGroup ? " coalesced" : "");
    for (const auto &[Offset, Name] : Declared.Fields)
      text(llvm::itostr(Offset), Name);
    OS << '\n';
  }
  print(F.Code);
}

void IRPrinter::printModule(llvm::ArrayRef<const Function *> Defined) {
  for (const Function *F : Defined)
    declare(*F, /*WithBody=*/true);
  for (const Function *F : llvm::make_first_range(Functions))
    if (!llvm::is_contained(Defined, F))
      declare(*F, /*WithBody=*/false);
  for (const Object *Memory : llvm::make_first_range(Objects))
    declare(*Memory);
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Instruction &I) {
  IRPrinter(OS).print(I);
  return OS;
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Body &Code) {
  IRPrinter(OS).print(Code);
  return OS;
}

void printModule(llvm::raw_ostream &OS,
                 llvm::ArrayRef<const Function *> Functions) {
  IRPrinter(OS).printModule(Functions);
}

} // namespace synclint
