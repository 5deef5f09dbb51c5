//===- Export.cpp - Lowered code for other files --------------------------===//

#include "Lowering/Export.h"
#include "IR/Printer.h"
#include "Lowering/AST/LinkNames.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace synclint {

/// The search for launches goes no deeper into the host's libraries.
static constexpr unsigned MaxLibraryDepth = 3;

namespace {

class Exporter {
public:
  Exporter(ASTModule &Mod, ExportKind Kind) : Mod(Mod), Out{Kind} {}

  ExportedCode run();

private:
  bool isReference(const FunctionDecl &F) const {
    return isDefinedElsewhere(F) ||
           (Out.Kind == ExportKind::HostPass && F.hasAttr<CUDAGlobalAttr>());
  }
  void addCallers();
  void addBody(Function &F, unsigned LibraryDepth = 0);
  void describe(const Function &F);
  void describe(SourceSpan Span);

  ASTModule &Mod;
  ExportedCode Out;
  /// Those that get a body, with their least depth in a library.
  llvm::MapVector<const Function *, unsigned> Bodies;
  std::vector<Function *> Pending;
};

} // namespace

void Exporter::addBody(Function &F, unsigned LibraryDepth) {
  if (!F.HasBody ||
      (Out.Kind != ExportKind::Bodies && LibraryDepth > MaxLibraryDepth))
    return;
  const auto [Known, IsNew] = Bodies.try_emplace(&F, LibraryDepth);
  if (!IsNew && Known->second <= LibraryDepth)
    return;
  Known->second = LibraryDepth;
  Pending.push_back(&F);
}

void Exporter::addCallers() {
  llvm::SetVector<const FunctionDecl *> Used;
  for (const FunctionDecl *F : Mod.Index.usedFunctions())
    if (isReference(*F))
      Used.insert(F);
  for (size_t Next = 0; Next < Used.size(); ++Next) {
    const Function &Callee = Mod.function(*Used[Next]);
    describe(Callee);
    auto Uses = llvm::to_vector(Mod.Index.usesOf(*Used[Next]));
    // A pattern runs only through its instantiations.
    llvm::erase_if(Uses, [](const SourceIndex::Use &U) {
      return U.Owner && U.Owner->isDependentContext();
    });
    // The order of the functions can depend on the cache.
    const auto KeyOf = [&](const SourceIndex::Use &U) {
      return U.Owner ? std::tuple(Mod.locate(Mod.function(*U.Innermost).Loc),
                                  fullName(*U.Owner))
                     : std::tuple<Location, std::string>();
    };
    llvm::sort(Uses, [&](const auto &A, const auto &B) {
      return KeyOf(A) < KeyOf(B);
    });

    for (const SourceIndex::Use &U : Uses) {
      ExportedUse &Added = Out.Uses[Callee.Address].emplace_back();
      if (!U.Owner)
        continue;
      Function &Owner = Mod.function(*U.Owner);
      Function &Innermost = Mod.function(*U.Innermost);
      Added = {Owner.Address, Innermost.Address, U.IsCall};
      addBody(Owner);
      addBody(Innermost);
      Used.insert(U.Owner->getCanonicalDecl());
    }
  }
}

void Exporter::describe(SourceSpan Span) {
  if (Span.isValid() && !Out.Places.contains(Span.Index))
    Out.Places[Span.Index] = Mod.locate(Span);
}

void Exporter::describe(const Function &F) {
  if (Out.Functions.contains(F.Address))
    return;
  Out.Functions[F.Address] = {Mod.linkageOf(F), isReference(Mod.declOf(F))};
  describe(F.Loc);
  describe(F.ErrorLoc);
  for (const SourceSpan Place : F.Omitted) {
    describe(Place);
    Out.HasVariants = true;
  }
}

ExportedCode Exporter::run() {
  if (Out.Kind != ExportKind::Bodies)
    addCallers();
  else
    for (const FunctionDecl *F : Mod.Index.definitions())
      if (F->hasAttr<CUDADeviceAttr>() && isDefinedForAll(*F))
        addBody(Mod.function(*F));

  while (!Pending.empty()) {
    const Function &F = Mod.define(*Pending.back());
    Pending.pop_back();
    for (const Block *B : F.Code.Blocks)
      for (const Instruction *I : B->Instructions)
        if (I->Op == Opcode::Call)
          addBody(*I->Callee,
                  I->Callee->InSystemHeader ? Bodies.lookup(&F) + 1 : 0);
  }

  const auto Functions = llvm::to_vector(llvm::make_first_range(Bodies));
  for (const Function *F : Functions) {
    describe(*F);
    for (const Block *B : F->Code.Blocks)
      for (const Instruction *I : B->Instructions) {
        describe(I->Span);
        if (I->Callee)
          describe(*I->Callee);
      }
  }
  for (const auto &[Name, Memory] : Mod.sharedVariables())
    Out.Variables[Memory->Base] = Name;
  llvm::raw_string_ostream OS(Out.IR);
  printModule(OS, Functions);
  return std::move(Out);
}

ExportedCode exportCode(ASTModule &Mod, ExportKind Kind) {
  return Exporter(Mod, Kind).run();
}

} // namespace synclint
