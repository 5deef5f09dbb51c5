//===- Import.cpp - Links other files' code into a module -----------------===//
//
// Imported functions are already lowered. They get addresses, objects and spans
// of this module, and their references are bound by name. From then on only
// `declOf` and `range` can tell them from the module's own.
//
//===----------------------------------------------------------------------===//

#include "IR/Builder.h"
#include "Lowering/AST/LinkNames.h"
#include "Lowering/ASTModule.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace synclint {

class ASTModule::Importer {
public:
  Importer(ASTModule &Mod, const ExportedCode &From, TextModule &Read)
      : Mod(Mod), From(From), Read(Read) {}

  /// Makes its definitions known.
  void define();
  /// Call after all imports are defined.
  void bind();

private:
  void rebase(SourceSpan &Span);
  Function *resolve(const LinkName &Name) const;
  void bind(Instruction &I);

  ASTModule &Mod;
  const ExportedCode &From;
  TextModule &Read;
  /// By what the exporter called them.
  llvm::DenseMap<int64_t, Function *> Functions;
  llvm::DenseMap<const Function *, Function *> Bound;
  llvm::DenseMap<const Object *, const Object *> Objects;
  llvm::DenseMap<uint32_t, SourceSpan> Spans;
};

void ASTModule::Importer::rebase(SourceSpan &Span) {
  const auto Place = From.Places.find(Span.Index);
  if (Place == From.Places.end()) {
    Span = {};
    return;
  }
  SourceSpan &Known = Spans[Span.Index];
  Span = Known = Known.isValid() ? Known : Mod.span(Place->second);
}

void ASTModule::Importer::define() {
  for (Function *F : Read.Functions) {
    const FunctionLinkage &Facts = From.Functions.at(F->Address).Linkage;
    Functions[F->Address] = F;
    F->Address = Mod.nextAddress();
    rebase(F->Loc);
    rebase(F->ErrorLoc);
    for (SourceSpan &Place : F->Omitted)
      rebase(Place);
    Mod.Origins[F] = &From;
    Mod.Linkages[F] = Facts;
    if (!F->HasBody || !Facts.IsExternal || Facts.IsCopied)
      continue;
    // Kernels must call the device's version of a function that has two.
    Function *&Definition = Mod.ImportedDefinitions[Facts.Name];
    if (!Definition || From.Kind == ExportKind::Bodies)
      Definition = F;
  }

  for (Object &Memory : Read.Objects) {
    if (Memory.Space == Object::Local)
      continue;
    const auto Name = From.Variables.find(Memory.Base);
    Objects[&Memory] =
        &Mod.intern(Memory, Name == From.Variables.end() ? "" : Name->second);
  }
}

Function *ASTModule::Importer::resolve(const LinkName &Name) const {
  const auto Own = Mod.OwnDecls.find(Name);
  Function *Local =
      Own == Mod.OwnDecls.end() ? nullptr : &Mod.function(*Own->second);
  // Host code calls the host pass's version of the module's own functions.
  const auto Found = Mod.ImportedDefinitions.find(Name);
  return Found == Mod.ImportedDefinitions.end() ||
                 (Local && From.Kind == ExportKind::Bodies)
             ? Local
             : Found->second;
}

void ASTModule::Importer::bind(Instruction &I) {
  rebase(I.Span);
  I.Memory = I.Memory ? Objects.lookup_or(I.Memory, I.Memory) : nullptr;
  I.Callee = I.Callee ? Bound.lookup_or(I.Callee, I.Callee) : nullptr;
  // An indirect call compares addresses that have no Callee.
  if (I.Op == Opcode::Const && I.Ty.Size == PointerType.Size &&
      I.value() > FirstFunctionAddress && From.Functions.contains(I.value()))
    I.setValue(Functions.at(I.value())->Address);
  if (I.Op == Opcode::Call && I.Callee->HasBody)
    I.Flags = static_cast<Flag>(llvm::to_underlying(I.Flags) &
                                ~llvm::to_underlying(Flag::Hidden));
}

void ASTModule::Importer::bind() {
  for (const auto &[Address, Entry] : From.Functions)
    if (Function *Target =
            Entry.IsReference ? resolve(Entry.Linkage.Name) : nullptr)
      Bound[std::exchange(Functions[Address], Target)] = Target;
  for (const Function *F : Read.Functions)
    for (const Block *B : F->Code.Blocks)
      for (Instruction *I : B->Instructions)
        bind(*I);

  for (const auto &[Address, Uses] : From.Uses) {
    const Function *Used = Functions.lookup(Address);
    if (!Used)
      continue;
    if (From.Kind == ExportKind::HostPass)
      Mod.UsedByHostPass.insert(Used);
    for (const auto &[Owner, Innermost, IsCall] : Uses)
      Mod.ImportedUses[Used].push_back(
          {Functions.lookup(Owner), Functions.lookup(Innermost), IsCall});
  }
}

llvm::Error ASTModule::link(const Imports &Given) {
  assert(Functions.empty() && "calls may have been lowered as hidden");
  ForeignLaunches = Given.Launches;
  if (Given.Code.empty())
    return llvm::Error::success();

  std::vector<const FunctionDecl *> Named = Index.usedFunctions();
  llvm::append_range(Named, Index.definitions());
  for (const FunctionDecl *F : Named)
    if (isDefinedForAll(*F) || isDefinedElsewhere(*F) ||
        (F->hasAttr<CUDAGlobalAttr>() && !F->isDependentContext()))
      OwnDecls.try_emplace(linkNameOf(*F), F);

  std::vector<Importer> Importers;
  for (const ExportedCode &Code : Given.Code) {
    if (llvm::Error E = readModule(Code.IR).moveInto(Imported.emplace_back()))
      return E;
    Importers.emplace_back(*this, Code, *Imported.back()).define();
  }
  for (Importer &Each : Importers)
    Each.bind();
  return llvm::Error::success();
}

/// A host function that makes just that launch.
Function &ASTModule::lowerForeignLaunch(const ForeignLaunch &Launch,
                                        Function &Kernel) {
  Function &Host = createFunction();
  Host.HasBody = Host.Defined = true;
  Linkages[&Host] = {};
  Builder B(Host.Code);
  Host.Loc = B.Span = span(Launch.Where);
  const auto Value = [&](Type Ty, std::optional<int64_t> Known) {
    return Known ? B.constant(Ty, *Known) : B.unknown(Ty, Scope::Grid, {});
  };

  SmallVector<Instruction *> Operands = {
      B.constant(PointerType, Kernel.Address)};
  Operands.front()->Callee = &Kernel;
  for (const std::optional<int64_t> &Extent :
       llvm::concat<const std::optional<int64_t>>(Launch.Grid, Launch.Block))
    Operands.push_back(Value(UIntType, Extent));
  for (const auto &[Position, Known, Declared] :
       llvm::zip(llvm::seq(Launch.Arguments.size()), Launch.Arguments,
                 define(Kernel).Parameters))
    if (Known && Declared.Ty.isInteger())
      Operands.push_back(
          B.emit(Opcode::LaunchArgument, Declared.Ty, Value(Declared.Ty, Known))
              ->setParameter(Position));
  B.emit(Opcode::Launch, VoidType, Operands);
  B.terminate(Opcode::Return);
  B.finish(/*KeepReturns=*/false);
  return Host;
}

static std::string withoutBlanks(std::string Text) {
  llvm::erase_if(Text, llvm::isSpace);
  return Text;
}

void ASTModule::addForeignLaunches(const FunctionDecl &Kernel) {
  Function &F = function(Kernel);
  if (!Launched.insert(&F).second)
    return;
  const std::string Name = withoutBlanks(fullName(Kernel));
  for (const ForeignLaunch &Launch : ForeignLaunches) {
    if (!Launch.Kernel.empty() && withoutBlanks(Launch.Kernel) != Name)
      continue;
    // With no shape to give, it is for the configuration to describe.
    Function *Host =
        Launch.Kernel.empty() || llvm::is_contained(Launch.Block, std::nullopt)
            ? nullptr
            : &lowerForeignLaunch(Launch, F);
    ImportedUses[&F].push_back({Host, Host, /*IsCall=*/true});
  }
}

const FunctionDecl *ASTModule::declNaming(const Function &F) {
  if (const FunctionDecl *Declared = Decls.lookup(&F))
    return Declared;
  const LinkName &Name = linkageOf(F).Name;
  const auto Own = OwnDecls.find(Name);
  return Own != OwnDecls.end() && &function(*Own->second) == &F ? Own->second
                                                                : nullptr;
}

SmallVector<ASTModule::Use> ASTModule::usesOf(const Function &F) {
  SmallVector<Use> Uses;
  if (const FunctionDecl *Declared = declNaming(F)) {
    const bool HasForeignHost = F.IsKernel && !ForeignLaunches.empty();
    if (HasForeignHost)
      addForeignLaunches(*Declared);
    for (const auto &[Owner, Innermost, IsCall] : Index.usesOf(*Declared)) {
      const bool OnHost = !Owner || !(Owner->hasAttr<CUDADeviceAttr>() ||
                                      Owner->hasAttr<CUDAGlobalAttr>());
      // A name expression takes the address only to instantiate the kernel.
      if ((OnHost && UsedByHostPass.contains(&F)) || (!Owner && HasForeignHost))
        continue;
      if (Owner && !Owner->isDependentContext())
        Uses.push_back({&function(*Owner), &function(*Innermost), IsCall});
      else if (!Owner || !Index.isInstantiated(*Owner))
        Uses.emplace_back();
    }
  }
  llvm::append_range(Uses, ImportedUses.lookup(&F));
  return Uses;
}

bool ASTModule::isLambda(const Function &F) const {
  const FunctionDecl *Declared = Decls.lookup(&F);
  return Declared ? isLambdaCallOperator(Declared) : Linkages.at(&F).IsLambda;
}

const FunctionLinkage &ASTModule::linkageOf(const Function &F) {
  const auto [Known, IsNew] = Linkages.try_emplace(&F);
  FunctionLinkage &Facts = Known->second;
  if (!IsNew)
    return Facts;
  const FunctionDecl &Declared = declOf(F);
  Facts = synclint::linkageOf(Declared);
  if (Declared.getIdentifier() && Obscured.contains(Declared.getName().str())) {
    Facts.IsCopied = false;
    Facts.IsCalledByName &= !Facts.IsExternal;
  }
  return Facts;
}

} // namespace synclint
