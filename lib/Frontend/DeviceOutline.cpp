//===- DeviceOutline.cpp - Which code could change a verdict --------------===//

#include "Frontend/DeviceOutline.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace synclint {
namespace {

bool containsAny(StringRef Text, std::initializer_list<StringRef> Parts) {
  return llvm::any_of(Parts,
                      [&](StringRef Part) { return Text.contains(Part); });
}

/// \p Text is a word or a string of PTX.
bool soundsLikeWarpSync(StringRef Text) {
  return Text.ends_with("_sync") ||
         containsAny(Text,
                     {".sync", "syncwarp", "shfl", "ballot", "tiled_partition",
                      "binary_partition", "labeled_partition", "coalesced_",
                      "block_tile", "WarpScan", "WarpReduce", "WarpExchange",
                      "WarpLoad", "WarpStore", "WarpMerge", "Shuffle"});
}

bool soundsLikeSync(StringRef Text) {
  return Text.starts_with_insensitive("sync") ||
         containsAny(Text,
                     {"_sync", "_SYNC", "barrier", "bar.", "mtgp32", "Mtgp32",
                      "this_thread_block", "this_grid", "this_cluster",
                      "TempStorage", "BlockReduce", "BlockScan", "BlockLoad",
                      "BlockStore", "BlockExchange", "BlockRadix"});
}

bool soundsVarying(StringRef Word) {
  return containsAny(Word, {"hreadIdx", "thread_rank", "thread_index", "atomic",
                            "clock", "activemask", "lane_id", "LaneId", "mbcnt",
                            "sreg"});
}

/// A volatile type, or an output of inline assembly.
bool readsVaryingValue(const RawToken &Token, ArrayRef<RawToken> After) {
  if (After.empty())
    return false;
  if (Token.Kind == tok::string_literal)
    return (Token.Text.starts_with("\"=") || Token.Text.starts_with("\"+")) &&
           After.front().Kind == tok::l_paren;
  return Token.Text == "volatile" && After.front().Kind != tok::l_paren;
}

bool steers(const RawToken &Token) {
  return Token.Text.ends_with("=") ||
         llvm::is_contained({"++", "--", "?", "&&", "||", "if", "for", "while",
                             "switch", "case", "break", "continue", "goto",
                             "return", "using", "typedef"},
                            Token.Text);
}

bool isHintToCompiler(const RawToken &Token) {
  return llvm::is_contained({"__restrict__", "__restrict", "inline",
                             "__forceinline__", "__noinline__",
                             "__grid_constant__"},
                            Token.Text);
}

/// The macros that \p Code defines and the names that it seems to declare.
std::vector<StringRef> declaredNames(ArrayRef<RawToken> Code) {
  std::vector<StringRef> Names;
  int Brackets = 0;
  while (!Code.empty()) {
    if (ArrayRef<RawToken> Directive = takeDirective(Code);
        !Directive.empty()) {
      if (Directive.size() > 1 && Directive[0].Text == "define" &&
          !llvm::all_of(Directive.drop_front(2), isHintToCompiler))
        Names.push_back(Directive[1].Text);
      continue;
    }
    const RawToken &Token = Code.consume_front();
    Brackets +=
        int(Token.Kind == tok::l_paren) - int(Token.Kind == tok::r_paren);
    if (Brackets == 0 && Token.isWord() && !Code.empty() && !steers(Token) &&
        llvm::is_contained({"(", "=", "[", "{", ";", ","}, Code.front().Text))
      Names.push_back(Token.Text);
    // A function's body declares nothing that others can name.
    if (Token.Kind == tok::r_paren && Brackets == 0 && !Code.empty() &&
        Code.front().Kind == tok::l_brace)
      for (int Braces = 0; !Code.empty();) {
        tok::TokenKind Kind = Code.consume_front().Kind;
        if ((Braces += int(Kind == tok::l_brace) - int(Kind == tok::r_brace)) ==
            0)
          break;
      }
  }
  return Names;
}

bool includesUserHeader(ArrayRef<RawToken> Code) {
  while (!Code.empty()) {
    ArrayRef<RawToken> Directive = takeDirective(Code);
    if (Directive.empty())
      Code.consume_front();
    else if (Directive.size() > 1 && Directive[0].Text == "include" &&
             Directive[1].Kind != tok::less)
      return true;
  }
  return false;
}

} // namespace

DeviceOutline::DeviceOutline(ASTContext &Context, const UserSource &Source,
                             ArrayRef<ArrayRef<RawToken>> Varying,
                             const Options &Opts)
    : Sources(Context.getSourceManager()), Source(Source), Opts(Opts) {
  std::vector<const FunctionDecl *> Roots;
  for (const Decl *D : Context.getTraversalScope())
    collect(*D, Roots);
  followCalls(Roots);
  followNames(Varying);
  propagate();
}

Traits DeviceOutline::traitsOf(ArrayRef<RawToken> Code) const {
  Traits Found;
  SmallVector<ArrayRef<RawToken>> Pending = {Code};
  while (!Pending.empty()) {
    for (ArrayRef<RawToken> Rest = Pending.pop_back_val(); !Rest.empty();) {
      // Conditions are for Branches to follow, and a macro counts where it is
      // used.
      if (!takeDirective(Rest).empty())
        continue;
      const RawToken &Token = Rest.consume_front();
      Found.Steers |= Token.Kind != tok::string_literal && steers(Token);
      Found.Varies |= readsVaryingValue(Token, Rest);
      if (Token.isWord() ? !Found.Words.insert(Token.Text).second
                         : Token.Kind != tok::string_literal)
        continue;
      llvm::append_range(Pending, Source.definitionsOf(Token.Text));
      Found.SyncsWarp |= soundsLikeWarpSync(Token.Text);
      Found.Syncs |= Found.SyncsWarp || soundsLikeSync(Token.Text);
      Found.Varies |= Token.isWord() && soundsVarying(Token.Text);
    }
  }
  for (const auto &[Name, Facts] : Opts.Functions)
    Found.Syncs |= Facts.Barrier && Found.Words.contains(StringRef(Name).substr(
                                        StringRef(Name).rfind(':') + 1));
  return Found;
}

ArrayRef<RawToken> DeviceOutline::tokensOf(SourceRange Range) const {
  CharSourceRange Written = Sources.getExpansionRange(Range);
  auto [Id, First] = Sources.getDecomposedLoc(Written.getBegin());
  auto [LastId, Last] = Sources.getDecomposedLoc(Written.getEnd());
  const UserFile *File = Source.file(Id);
  return File && Id == LastId ? File->between(First, Last)
                              : ArrayRef<RawToken>();
}

/// Lists the functions. The roots are the kernels that are compiled and the
/// main file's functions. The rest of a header is left to when it is checked
/// alone.
void DeviceOutline::collect(const Decl &D,
                            std::vector<const FunctionDecl *> &Roots) {
  if (!Source.file(Sources.getFileID(Sources.getExpansionLoc(D.getLocation()))))
    return;
  if (const auto *Class = dyn_cast<ClassTemplateDecl>(&D))
    return collect(*Class->getTemplatedDecl(), Roots);
  if (const auto *Friend = dyn_cast<FriendDecl>(&D);
      Friend && Friend->getFriendDecl())
    return collect(*Friend->getFriendDecl(), Roots);
  if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D).noload_decls())
      collect(*Member, Roots);
    return;
  }

  const FunctionDecl *F = D.getAsFunction();
  if (!F || !F->doesThisDeclarationHaveABody() || F->isImplicit() ||
      F->isTemplateInstantiation())
    return;
  ArrayRef<RawToken> Tokens = tokensOf(D.getSourceRange());
  if (Tokens.empty())
    return;
  // The functions that one macro writes share their tokens, and so an entry.
  Function *&Entry = ByEnd[&Tokens.back()];
  if (!Entry)
    Entry = &Functions.emplace_back(Function{F, Tokens});
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  const NamedDecl *Named = F->getIdentifier() || !Method
                               ? static_cast<const NamedDecl *>(F)
                               : Method->getParent();
  if (Named->getIdentifier())
    ByName[Named->getName()].push_back(Entry);

  bool IsKernel = F->hasAttr<CUDAGlobalAttr>();
  bool IsInMainFile = Sources.isInMainFile(F->getLocation());
  if (!IsKernel && !(IsInMainFile && F->hasAttr<CUDADeviceAttr>()))
    return;
  if (IsInMainFile || !F->isTemplated())
    Roots.push_back(F);
  if (const FunctionTemplateDecl *Template = F->getDescribedFunctionTemplate())
    llvm::append_range(Roots, Template->specializations());
}

DeviceOutline::Function *
DeviceOutline::functionAt(const RawToken &Place) const {
  auto Found = ByEnd.lower_bound(&Place);
  if (Found == ByEnd.end() ||
      std::less()(&Place, Found->second->Tokens.begin()))
    return nullptr;
  return Found->second;
}

DeviceOutline::Function *
DeviceOutline::functionOf(const FunctionDecl &F) const {
  ArrayRef<RawToken> Brace = tokensOf(F.getBody()->getBeginLoc());
  return Brace.empty() ? nullptr : functionAt(Brace.front());
}

void DeviceOutline::followCalls(ArrayRef<const FunctionDecl *> Roots) {
  // A function, and the user's function that leads to it.
  std::vector<std::pair<const FunctionDecl *, Function *>> Pending;
  for (const FunctionDecl *Root : Roots)
    Pending.emplace_back(Root, nullptr);
  llvm::DenseSet<const FunctionDecl *> Seen;
  while (!Pending.empty()) {
    auto [F, Caller] = Pending.back();
    Pending.pop_back();
    if (!F || !F->getBody(F))
      continue;
    Function *Written = functionOf(*F);
    if (Written) {
      // A device lambda in a host function makes that count as device code.
      Reached.insert(Written);
      Written->IsCompiled |= !F->isDependentContext();
      if (Caller)
        Caller->Callees.insert(Written);
    }
    if (!Seen.insert(F).second)
      continue;

    Function *Owner = Written ? Written : Caller;
    SmallVector<const Stmt *, 32> Code = {F->getBody()};
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F)) {
      Pending.emplace_back(Constructor->getParent()->getDestructor(), Caller);
      for (const CXXCtorInitializer *Init : Constructor->inits())
        Code.push_back(Init->getInit());
    }
    while (!Code.empty()) {
      const Stmt *S = Code.pop_back_val();
      if (!S)
        continue;
      if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
        Pending.emplace_back(dyn_cast<FunctionDecl>(Reference->getDecl()),
                             Owner);
      else if (const auto *Member = dyn_cast<MemberExpr>(S))
        Pending.emplace_back(dyn_cast<FunctionDecl>(Member->getMemberDecl()),
                             Owner);
      else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
        Pending.emplace_back(Construct->getConstructor(), Owner);
      llvm::append_range(Code, S->children());
    }
  }
}

/// Adds the calls that the AST does not have: those in other architectures'
/// code and in templates that were not instantiated.
void DeviceOutline::followNames(ArrayRef<ArrayRef<RawToken>> Varying) {
  llvm::DenseMap<Function *, SmallVector<ArrayRef<RawToken>>> Unseen;
  for (ArrayRef<RawToken> Code : Varying) {
    if (Function *Owner = functionAt(Code.front()))
      Unseen[Owner].push_back(Code);
    else if (traitsOf(Code).Syncs)
      SyncingNames.insert_range(declaredNames(Code));
  }
  for (size_t I = 0; I < Reached.size(); ++I) {
    Function *F = Reached[I];
    F->Own = traitsOf(F->Tokens);
    if (!F->IsCompiled)
      Unseen[F] = {F->Tokens};
    for (ArrayRef<RawToken> Code : Unseen[F])
      for (StringRef Word : traitsOf(Code).Words)
        for (Function *Callee : ByName.lookup(Word))
          if (Callee->Written->hasAttr<CUDADeviceAttr>()) {
            F->Callees.insert(Callee);
            Reached.insert(Callee);
          }
  }
}

void DeviceOutline::propagate() {
  llvm::DenseMap<Function *, SmallVector<Function *>> Callers;
  std::vector<Function *> Pending;
  for (Function *F : Reached) {
    for (Function *Callee : F->Callees)
      Callers[Callee].push_back(F);
    if (F->Own.Syncs || llvm::any_of(F->Own.Words, [&](StringRef Word) {
          return SyncingNames.contains(Word);
        }))
      Pending.push_back(F);
  }
  std::vector<Function *> Feeding;
  while (!Pending.empty()) {
    Function *F = Pending.back();
    Pending.pop_back();
    if (!std::exchange(F->MaySync, true)) {
      Feeding.push_back(F);
      llvm::append_range(Pending, Callers[F]);
    }
  }
  while (!Feeding.empty()) {
    Function *F = Feeding.back();
    Feeding.pop_back();
    if (!std::exchange(F->Feeds, true)) {
      FeedingWords.insert_range(F->Own.Words);
      llvm::append_range(Feeding, F->Callees);
    }
  }
}

bool DeviceOutline::callsSync(const Traits &Code) const {
  return Code.Syncs || llvm::any_of(Code.Words, [&](StringRef Word) {
           return SyncingNames.contains(Word) ||
                  llvm::any_of(ByName.lookup(Word),
                               [](const Function *F) { return F->MaySync; });
         });
}

bool DeviceOutline::matters(const UserFile &File,
                            ArrayRef<RawToken> Code) const {
  if (includesUserHeader(Code))
    return true;
  const Function *Owner = functionAt(Code.front());
  if (Owner && !Owner->Feeds)
    return false;
  Traits Has = traitsOf(Code);
  if (!Owner)
    return Has.Words.contains("__global__") ||
           (File.IsMain && callsSync(Has)) ||
           llvm::any_of(declaredNames(Code), [&](StringRef Name) {
             return FeedingWords.contains(Name);
           });

  // Other helpers give a result that is as uniform as their arguments, however
  // they compute it.
  if (!Owner->MaySync && !Owner->Written->isConstexpr())
    return Has.Varies;
  return Has.Steers || Has.Varies || callsSync(Has) ||
         llvm::any_of(Has.Words,
                      [&](StringRef Word) { return ByName.contains(Word); });
}

bool DeviceOutline::absenceMatters(ArrayRef<RawToken> Code) const {
  // Without an assignment or a macro, the code after it has other values.
  const Traits Has = traitsOf(Code);
  return functionAt(Code.front())
             ? Has.Steers
             : callsSync(Has) || llvm::any_of(Code, [](const RawToken &Token) {
                 return Token.Text == "define" || Token.Text == "constexpr";
               });
}

bool DeviceOutline::valueMatters(const RawToken &Place) const {
  const Function *Owner = functionAt(Place);
  return Owner ? Owner->Feeds : !FeedingWords.empty();
}

bool DeviceOutline::warpSizeMatters() const {
  return llvm::any_of(Reached,
                      [](const Function *F) { return F->Own.SyncsWarp; }) ||
         (!FeedingWords.empty() &&
          Source.mentions({"warpSize", "WAVEFRONT_SIZE"}));
}

} // namespace synclint
