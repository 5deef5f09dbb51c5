//===- ASTModule.cpp - A translation unit as a module of IR ---------------===//

#include "Lowering/ASTModule.h"
#include "IR/Verifier.h"
#include "Lowering/AST/Locations.h"
#include "Lowering/AST/Names.h"
#include "Lowering/FunctionLowering.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace synclint {

/// Above the address of any object.
static constexpr int64_t FirstFunctionAddress = int64_t{1} << 60;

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

Location ASTModule::locate(SourceSpan Span) const {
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

Function &ASTModule::function(const FunctionDecl &D) {
  std::unique_ptr<Function> &F = Functions[D.getCanonicalDecl()];
  if (F)
    return *F;
  const FunctionDecl *Definition = findBody(D);
  const FunctionDecl &Best = Definition ? *Definition : D;
  F = std::make_unique<Function>(Bodies);
  F->Name = save(qualifiedName(D));
  const SourceLocation Loc = Best.getLocation();
  F->Loc = span(Loc);
  F->Address = FirstFunctionAddress + Functions.size();
  F->IsKernel = D.hasAttr<CUDAGlobalAttr>();
  F->InSystemHeader = Loc.isInvalid() || D.getBuiltinID() != 0 ||
                      Context.getSourceManager().isInSystemHeader(Loc);
  F->HasBody = Definition != nullptr;
  F->IsConstexpr = D.isConstexpr();
  Decls[F.get()] = &Best;
  if (Best.isDependentContext())
    TemplateArguments[F.get()] = D.getTemplateSpecializationArgs();
  return *F;
}

const FunctionDecl &ASTModule::declOf(const Function &F) const {
  return *Decls.lookup(&F);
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

const Object &ASTModule::object(const ValueDecl &D) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const bool Shared = D.hasAttr<CUDASharedAttr>();
  // All dynamic shared arrays start at one address.
  const bool Dynamic = Shared && Variable && Variable->hasExternalStorage();
  std::unique_ptr<Object> &Memory =
      Objects[Dynamic ? nullptr : D.getCanonicalDecl()];
  if (!Memory) {
    const bool Constant =
        D.hasAttr<CUDAConstantAttr>() || D.getType().isConstant(Context);
    Memory = std::make_unique<Object>();
    Memory->Space = Shared     ? Object::Shared
                    : Constant ? Object::Constant
                               : Object::Global;
    Memory->Name = identifierOf(D);
    // The first place is for dynamic shared memory.
    constexpr int64_t StaticPlaces = INT32_MAX / Object::SharedSpacing - 1;
    Memory->Base = Dynamic  ? Object::SharedSpacing
                   : Shared ? (StaticSharedCount++ % StaticPlaces + 2) *
                                  Object::SharedSpacing
                            : Objects.size() * Object::Spacing;
    if (Shared)
      describeShape(*Memory, D.getType(), Context, Types);
  } else if (Dynamic) {
    Object Other;
    describeShape(Other, D.getType(), Context, Types);
    if (Other.ElementSize != Memory->ElementSize ||
        Other.Extents != Memory->Extents) {
      Memory->ElementSize = 0;
      Memory->Extents = {0};
    }
  }
  return *Memory;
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
