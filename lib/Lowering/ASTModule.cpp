//===- ASTModule.cpp - A translation unit as a module of IR ---------------===//

#include "Lowering/ASTModule.h"
#include "IR/Verifier.h"
#include "Lowering/AST/LinkNames.h"
#include "Lowering/AST/Locations.h"
#include "Lowering/AST/Names.h"
#include "Lowering/FunctionLowering.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace synclint {

static unsigned warpSizeOf(const ASTContext &Context) {
  const TargetInfo &Target = Context.getTargetInfo();
  return Target.getTriple().isAMDGPU() ? Target.getGridValue().GV_Warp_Size
                                       : 32;
}

ASTModule::ASTModule(ASTContext &Context, llvm::StringMap<FunctionModel> Models,
                     ArrayRef<SourceLocation> ErrorLocs)
    : Context(Context), WarpSize(warpSizeOf(Context)), Types(Context),
      Index(Context, !ErrorLocs.empty()), Comments(Context, WarpSize),
      Models(std::move(Models)) {
  for (const SourceLocation Loc : ErrorLocs) {
    const auto [File, Offset] =
        Context.getSourceManager().getDecomposedExpansionLoc(Loc);
    Errors[File].insert(Offset);
  }
}

SourceSpan ASTModule::span(SourceRange Range) {
  if (Range.getBegin().isInvalid())
    return {};
  Spans.push_back(Range);
  return {static_cast<uint32_t>(Spans.size() - 1)};
}

SourceSpan ASTModule::span(const Location &Imported) {
  const auto Index = static_cast<uint32_t>(Spans.size());
  Spans.emplace_back();
  ImportedPlaces[Index] = Imported;
  return {Index};
}

Location ASTModule::locate(SourceSpan Span) const {
  if (range(Span).getBegin().isInvalid())
    return ImportedPlaces.lookup(Span.Index);
  return locateTokens(Context, range(Span));
}

static const FunctionDecl *findBody(const FunctionDecl &D) {
  const FunctionDecl *Definition = nullptr;
  if (D.getBody(Definition))
    return Definition;
  // Calls in a pattern instantiate nothing, and an error stops instantiation.
  const FunctionDecl *Pattern = D.getTemplateInstantiationPattern();
  return Pattern && Pattern->getBody(Definition) ? Definition : nullptr;
}

Function &ASTModule::createFunction() {
  Function &F = OwnFunctions.emplace_back(Bodies);
  F.Address = nextAddress();
  return F;
}

Function &ASTModule::function(const FunctionDecl &D) {
  Function *&F = Functions[D.getCanonicalDecl()];
  if (F)
    return *F;
  const FunctionDecl *Definition = findBody(D);
  const FunctionDecl &Best = Definition ? *Definition : D;
  if (!Definition && !ImportedDefinitions.empty() && isDefinedElsewhere(D))
    if (const auto Found = ImportedDefinitions.find(linkNameOf(D));
        Found != ImportedDefinitions.end()) {
      Decls[F = Found->second] = &D;
      return *F;
    }
  F = &createFunction();
  F->Name = save(qualifiedName(D));
  const SourceLocation Loc = Best.getLocation();
  F->Loc = span(Loc);
  F->IsKernel = D.hasAttr<CUDAGlobalAttr>();
  F->InSystemHeader = Loc.isInvalid() || D.getBuiltinID() != 0 ||
                      Context.getSourceManager().isInSystemHeader(Loc);
  F->HasBody = Definition != nullptr;
  F->IsConstexpr = D.isConstexpr();
  Decls[F] = &Best;
  if (Best.isDependentContext())
    TemplateArguments[F] = D.getTemplateSpecializationArgs();
  return *F;
}

const FunctionDecl &ASTModule::declOf(const Function &F) const {
  return *Decls.at(&F);
}

std::optional<int64_t>
ASTModule::templateArgument(const Function &F,
                            const NonTypeTemplateParmDecl &Parameter) const {
  const TemplateArgumentList *Arguments = TemplateArguments.lookup(&F);
  if (!Arguments || Parameter.getDeclContext() != &declOf(F) ||
      Parameter.getIndex() >= Arguments->size())
    return std::nullopt;
  const TemplateArgument &Argument = Arguments->get(Parameter.getIndex());
  return Argument.getKind() == TemplateArgument::Integral
             ? Argument.getAsIntegral().tryExtValue()
             : std::nullopt;
}

Function &ASTModule::define(Function &F) {
  if (!F.HasBody || std::exchange(F.Defined, true))
    return F;
  FunctionLowering(*this, F).run();
  assertValid(F.Code, "lowering");
  if (const Stmt *Code = Omitted.empty() ? nullptr : declOf(F).getBody()) {
    const CharSourceRange Text =
        Context.getSourceManager().getExpansionRange(Code->getSourceRange());
    for (auto Place = Omitted.lower_bound(Text.getBegin());
         Place != Omitted.end() && *Place <= Text.getEnd(); ++Place)
      F.Omitted.push_back(span(*Place));
  }
  return F;
}

static void describeShape(Object &Memory, QualType Ty,
                          const ASTContext &Context, const TypeLayout &Types) {
  while (const ArrayType *Array = Context.getAsArrayType(Ty)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    Memory.Extents.push_back(Sized ? Sized->getSExtSize() : 0);
    Ty = Array->getElementType();
  }
  Memory.ElementSize = Types.isKnown(Ty) ? Types.sizeOf(Ty) : 0;
}

/// All dynamic shared arrays start at one address.
static constexpr llvm::StringLiteral DynamicShared = "(dynamic shared memory)";

Object &ASTModule::intern(Object &Memory, const std::string &Name) {
  if (Object *Known =
          Name.empty() ? &Memory
                       : SharedVariables.emplace(Name, &Memory).first->second;
      Known != &Memory) {
    if (Name == DynamicShared && (Known->ElementSize != Memory.ElementSize ||
                                  Known->Extents != Memory.Extents)) {
      Known->ElementSize = 0;
      Known->Extents = {0};
    }
    return *Known;
  }
  // The first place is for dynamic shared memory.
  constexpr int64_t StaticPlaces = INT32_MAX / Object::SharedSpacing - 1;
  Memory.Base =
      Name == DynamicShared ? Object::SharedSpacing
      : Memory.Space == Object::Shared
          ? (StaticSharedCount++ % StaticPlaces + 2) * Object::SharedSpacing
          : ++GlobalCount * Object::Spacing;
  return Memory;
}

/// Empty if no other file can name it.
static std::string sharedNameOf(const ValueDecl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable)
    return {};
  if (D.hasAttr<CUDASharedAttr>() && Variable->hasExternalStorage())
    return DynamicShared.str();
  return Variable->isFileVarDecl() && !Variable->isTemplated() &&
                 !isa<VarTemplateSpecializationDecl>(Variable) &&
                 Variable->isExternallyVisible()
             ? D.getQualifiedNameAsString()
             : "";
}

const Object &ASTModule::object(const ValueDecl &D) {
  Object *&Known = Objects[D.getCanonicalDecl()];
  if (Known)
    return *Known;
  Object &Memory = OwnObjects.emplace_back();
  const bool Shared = D.hasAttr<CUDASharedAttr>();
  const bool Constant =
      D.hasAttr<CUDAConstantAttr>() || D.getType().isConstant(Context);
  Memory.Space = Shared     ? Object::Shared
                 : Constant ? Object::Constant
                            : Object::Global;
  Memory.Name = identifierOf(D);
  if (Shared)
    describeShape(Memory, D.getType(), Context, Types);
  Known = &intern(Memory, sharedNameOf(D));
  return *Known;
}

int64_t ASTModule::classTag(const CXXRecordDecl &Class) {
  return ClassTags.try_emplace(Class.getCanonicalDecl(), ClassTags.size() + 1)
      .first->second;
}

FunctionModel ASTModule::modelOf(const FunctionDecl &D) {
  FunctionModel Model;
  if (!Models.empty()) {
    const auto Qualified = Models.find(function(D).Name);
    Model = Qualified != Models.end() ? Qualified->second
                                      : Models.lookup(identifierOf(D));
  }
  if (!Model.UniformResult && !D.getReturnType()->isVoidType()) {
    const FunctionDecl *Pattern = D.getTemplateInstantiationPattern();
    Model.UniformResult = Comments.uniformScope(Pattern ? *Pattern : D);
  }
  return Model;
}

SourceLocation ASTModule::firstErrorIn(SourceRange Range) const {
  if (Errors.empty() || Range.isInvalid())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  const CharSourceRange Text = Sources.getExpansionRange(Range);
  const auto [File, Begin] = Sources.getDecomposedLoc(Text.getBegin());
  const auto InFile = Errors.find(File);
  if (InFile == Errors.end())
    return {};
  const auto First = InFile->second.lower_bound(Begin);
  if (First == InFile->second.end() ||
      *First > Sources.getFileOffset(Text.getEnd()))
    return {};
  return Sources.getComposedLoc(File, *First);
}

} // namespace synclint
