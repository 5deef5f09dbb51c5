//===- Remedies.cpp - What to change when a parse has errors --------------===//

#include "Frontend/Parse/Remedies.h"
#include "Frontend/Command/Libraries.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using llvm::Regex;

namespace synclint {

/// The text around one error, and the ways to change it.
class Remedies::Site {
public:
  StringRef Text;
  size_t Offset;
  bool ClashesWithLibrary;
  std::map<size_t, char> &Changes;
  std::map<std::string, std::string> &Placeholders;

  StringRef word(size_t At) const {
    return Text.substr(At).take_while([](char C) {
      return isAsciiIdentifierContinue(C, /*AllowDollar=*/true);
    });
  }

  void overwrite(size_t At, StringRef With) {
    for (char C : With)
      Changes[At++] = C;
  }

  /// Puts \p Words before the name at \p At. Nothing may move, so `inner`
  /// becomes `$nner`, a macro that supplies them.
  void insertBefore(size_t At, StringRef Words) {
    StringRef Name = word(At);
    if (Name.empty() || Name.starts_with("$"))
      return;
    // One character has room for only one such macro.
    const bool TakesColons = Name.size() == 1 && Text.substr(At + 1, 2) == "::";
    const std::string Body =
        (Words + " " + Name + (TakesColons ? "::" : "")).str();
    std::string Macro = "$" + (TakesColons ? Name : Name.drop_front()).str();
    for (char Next = 'a';
         Placeholders.try_emplace(Macro, Body).first->second != Body; ++Next) {
      if (Macro.size() == 1 || Next > 'z')
        return;
      Macro[1] = Next;
    }
    overwrite(At, Macro + (TakesColons ? " " : ""));
  }

  /// Clang drops a shared variable that has a constructor, of which nvcc only
  /// warns. `__Shared__` gets it past that check; see SharedVariables.
  void hideShared() {
    const size_t Keyword = Text.take_front(Offset).rfind("__shared__");
    if (Keyword != StringRef::npos &&
        !Text.slice(Keyword, Offset).contains(';'))
      overwrite(Keyword, "__Shared__");
  }

  /// nvcc does without the keyword in `Outer<T>::template inner<N>(x)`.
  void supplyTemplate() {
    const Regex Member("^.?.?[^;(]*(::|\\.|->) *([A-Za-z_][A-Za-z_0-9]*) "
                       "*<[^;(<]*>[ \r\n]*\\(");
    // The error may stand on the member's own name.
    SmallVector<StringRef> Parts;
    if (Member.match(Text.substr(Offset - std::min<size_t>(Offset, 2), 400),
                     &Parts))
      insertBefore(Parts[2].data() - Text.data(), "template");
  }

  /// And without the one in `zero<typename Config::Value>()`.
  void supplyTypename() {
    // Otherwise this is a macro's argument, which may have other uses.
    const StringRef After = Text.substr(Offset + word(Offset).size()).ltrim();
    if (After.starts_with("::") || After.starts_with("<"))
      insertBefore(Offset, "typename");
  }

  /// Projects define what older toolkits lack on older GPUs, such as atomicAdd
  /// for `half`. The attribute makes theirs another overload, and a better one.
  void preferOwnFunction() {
    if (ClashesWithLibrary &&
        Text.substr(Offset + word(Offset).size()).ltrim().starts_with("("))
      insertBefore(Offset, "__attribute__((enable_if(true, \"\")))");
  }

  /// nvcc only warns of a `#pragma unroll` that ends a block, or whose count is
  /// no constant. The error is in the pragma, or is the first thing after it.
  void blankUnroll() {
    const StringRef Before = Text.take_front(Offset).rtrim();
    const size_t Start = Before.rfind('\n') + 1;
    const StringRef Line = Text.substr(Start).take_until(
        [](char C) { return isVerticalWhitespace(C); });
    if (Regex("^[ \t]*#[ \t]*pragma[ \t]+unroll").match(Line) &&
        !Line.ends_with("\\"))
      overwrite(Start,
                std::string(std::min(Line.find("/*"), Line.size()), ' '));
  }

  /// Clang drops the sizes of a launch if an argument does not parse. It keeps
  /// them if the fault lies within a call, so the arguments go into one.
  void wrapLaunchArguments() {
    const StringRef Launch = Text.substr(Offset).split(';').first;
    const size_t Close = Launch.find(">>>");
    if (!Launch.substr(word(Offset).size()).ltrim().starts_with("<<<") ||
        !Launch.substr(Close).substr(3).ltrim().starts_with("(") ||
        Close == StringRef::npos)
      return;
    Placeholders["$$(...)"] = ">>>(broken_arguments(__VA_ARGS__))";
    overwrite(Offset + Close, " $$");
  }
};

struct Remedies::Row {
  /// A change to the text at each of these errors,
  std::vector<unsigned> Errors;
  void (Site::*Respell)() = nullptr;
  /// or else a guess, with the sign that it is worth trying and its flag.
  std::optional<Guess> Id;
  bool (*IsIndicated)(Remedies &, const Compilation &) = nullptr;
  StringRef Flag;
};

/// Stands for a diagnostic, since Clang gives none when a broken declaration is
/// used.
constexpr unsigned LaunchLacksArguments = 0;

static void findBrokenLaunches(const Compilation &Unit,
                               std::vector<ErrorKinds::Error> &Into) {
  SmallVector<const Stmt *> Work;
  for (const Decl *D : Unit.Own.Definitions) {
    Work.push_back(D->getBody());
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
      for (const Decl *Member : Class->decls())
        Work.push_back(Member->getBody());
  }
  while (!Work.empty()) {
    const Stmt *Next = Work.pop_back_val();
    if (!Next)
      continue;
    llvm::append_range(Work, Next->children());
    const auto *Broken = dyn_cast<RecoveryExpr>(Next);
    if (!Broken || Broken->subExpressions().empty())
      continue;
    const auto *Callee = dyn_cast<DeclRefExpr>(Broken->subExpressions()[0]);
    const auto *Kernel =
        Callee ? dyn_cast<FunctionDecl>(Callee->getDecl()) : nullptr;
    if (Kernel && Kernel->hasAttr<CUDAGlobalAttr>() &&
        Broken->subExpressions().size() <= Kernel->getMinRequiredArguments())
      Into.push_back({LaunchLacksArguments, Callee->getLocation()});
  }
}

/// Whether an error stands on a line that needs C++20.
static bool failsOnNewSyntax(const Compilation &Unit) {
  const Regex NewSyntax("concept |requires[ (]|consteval |constinit |<=>|auto[ "
                        "&*]+[A-Za-z_0-9]+[,)]|\\] *<|"
                        "std::(span|bit_cast|ranges|numbers|remove_cvref|same_"
                        "as|integral|floating_point|type_identity)");
  const SourceManager &Sources = Unit.preprocessor().getSourceManager();
  return llvm::any_of(Unit.Log.Errors, [&](const ParseLog::Error &Error) {
    if (Error.Loc.isInvalid())
      return false;
    auto [Id, Offset] = Sources.getDecomposedSpellingLoc(Error.Loc);
    StringRef Text = Sources.getBufferData(Id);
    return NewSyntax.match(
        Text.slice(Text.rfind('\n', Offset) + 1, Text.find('\n', Offset)));
  });
}

/// test/Frontend/remedies.test has a case for each row. Guesses are tried in
/// this order.
ArrayRef<Remedies::Row> Remedies::table() {
  static const Row Rows[] = {
      {{diag::err_shared_var_init}, &Site::hideShared},
      {{diag::err_bound_member_function, diag::err_ovl_unresolvable,
        diag::err_template_kw_missing},
       &Site::supplyTemplate},
      {{diag::err_typename_missing, diag::err_typename_missing_template,
        diag::err_template_arg_must_be_type_suggest},
       &Site::supplyTypename},
      {{diag::err_conflicting_types, diag::err_cuda_ovl_target,
        diag::err_inline_decl_follows_def, diag::err_ovl_diff_return_type,
        diag::err_redefinition, diag::err_static_non_static},
       &Site::preferOwnFunction},
      {{diag::err_expected_statement, diag::err_expr_not_ice,
        diag::err_requires_positive_value},
       &Site::blankUnroll},
      {{LaunchLacksArguments}, &Site::wrapLaunchArguments},

      {.Id = Guess::OwnLibraries,
       .IsIndicated =
           [](Remedies &State, const Compilation &Unit) {
             return llvm::any_of(Unit.Log.Errors, [&](const auto &Error) {
               return !State.ErrorsOfMain.contains(Error.Message);
             });
           }},
      // A header that is checked alone leaves includes to its users, and a
      // missing header takes its own includes with it. Other files name a
      // removed feature.
      {.Id = Guess::ImpliedHeaders,
       .IsIndicated =
           [](Remedies &State, const Compilation &Unit) {
             for (const std::string &Name : Unit.Kinds.Undeclared)
               State.Implied.insert(
                   headerDeclaring(Name, State.Command.Language));
             State.Implied.erase("");
             return !State.Implied.empty();
           }},
      {.Id = Guess::DeviceSpecifiers,
       .IsIndicated =
           [](Remedies &State, const Compilation &Unit) {
             State.Specifiers = Unit.Kinds.UnknownSpecifiers;
             return !State.Specifiers.empty();
           }},
      {.Id = Guess::NewerStandard,
       .IsIndicated =
           [](Remedies &State, const Compilation &Unit) {
             return State.Command.Flags.Standard.empty() &&
                    failsOnNewSyntax(Unit);
           },
       .Flag = "-std=c++20"},
      {.Id = Guess::RelocatableCode,
       .IsIndicated =
           [](Remedies &, const Compilation &Unit) {
             return Unit.Kinds.has(diag::err_cuda_extern_shared) ||
                    Unit.Kinds.has(
                        diag::err_cuda_device_kernel_launch_require_rdc);
           },
       .Flag = "-fgpu-rdc"},
      {.Id = Guess::HonourNDebug,
       .IsIndicated =
           [](Remedies &, const Compilation &Unit) {
             return Unit.Kinds.InAssertion &&
                    Unit.preprocessor().isMacroDefined("NDEBUG");
           },
       .Flag = "-D__SYNCLINT_HONOUR_NDEBUG"},
      // A missing header is cause enough for errors that involve no library.
      {.Id = Guess::LibrariesInPlace,
       .IsIndicated =
           [](Remedies &State, const Compilation &Unit) {
             return State.HasLibraries && (Unit.Kinds.InvolvesLibrary ||
                                           Unit.Log.MissingIncludes.empty());
           }},
  };
  return Rows;
}

bool Remedies::respell(const Compilation &Unit) {
  const SourceManager &Sources = Unit.preprocessor().getSourceManager();
  std::vector<ErrorKinds::Error> Errors = Unit.Kinds.Errors;
  if (!Errors.empty())
    findBrokenLaunches(Unit, Errors);
  Workspace::Disguises Changed;
  for (const ErrorKinds::Error &Error : Errors)
    for (const Row &Each : table()) {
      if (!llvm::is_contained(Each.Errors, Error.Id))
        continue;
      auto [Id, Offset] = Sources.getDecomposedSpellingLoc(Error.Loc);
      OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
      if (!Entry)
        continue;
      Site At{Sources.getBufferData(Id), Offset, Error.ClashesWithLibrary,
              Changed[Entry->getName().str()], Placeholders};
      (At.*Each.Respell)();
    }
  std::erase_if(Changed, [](const auto &File) { return File.second.empty(); });
  return Files.disguise(Changed);
}

std::optional<Guess> Remedies::guess(const Compilation &Unit) {
  if (Unit.Log.Errors.empty())
    return std::nullopt;
  for (const Row &Each : table())
    if (Each.Id && !Tried.contains(*Each.Id) && Each.IsIndicated(*this, Unit)) {
      make(*Each.Id);
      return Each.Id;
    }
  return std::nullopt;
}

Remedies::Attempt Remedies::parse(llvm::function_ref<Attempt()> ParseOnce) {
  Attempt Unit = ParseOnce();
  // Two ASTs at once would double the peak of memory.
  auto ParseAgain = [&] {
    Unit->reset();
    Unit = ParseOnce();
  };
  while (Unit) {
    if (respell(**Unit)) {
      ParseAgain();
      continue;
    }
    std::optional<Guess> Next = guess(**Unit);
    if (!Next)
      break;
    size_t Errors = (*Unit)->Log.Errors.size();
    ParseAgain();
    if (Unit && (*Unit)->Log.Errors.size() > Errors) {
      Made.erase(*Next);
      ParseAgain();
    }
  }
  return Unit;
}

void Remedies::make(Guess Which) {
  Tried.insert(Which);
  Made.insert(Which);
}

void Remedies::forget(Guess Which) {
  Tried.erase(Which);
  Made.erase(Which);
}

std::vector<std::string> Remedies::flags(const Guesses &With) const {
  std::vector<std::string> Flags;
  for (const Row &Each : table())
    if (!Each.Flag.empty() && With.contains(*Each.Id))
      Flags.push_back(Each.Flag.str());
  return Flags;
}

std::string Remedies::includes(const Guesses &With) const {
  if (!With.contains(Guess::ImpliedHeaders))
    return {};
  return llvm::join(llvm::map_range(Implied, includeIfPresent), "");
}

std::string Remedies::macros(const Guesses &With) const {
  std::string Text;
  if (With.contains(Guess::DeviceSpecifiers))
    for (const std::string &Macro : Specifiers)
      Text += "#define " + Macro + " __host__ __device__\n";
  for (const auto &[Macro, Body] : Placeholders)
    Text += llvm::formatv("#define {0} {1}\n", Macro, Body);
  return Text;
}

std::vector<std::string> Remedies::describe() const {
  std::vector<std::string> Lines;
  if (Made.contains(Guess::NewerStandard))
    Lines.emplace_back("parsed as C++20");
  if (Made.contains(Guess::ImpliedHeaders))
    Lines.push_back("also included " + llvm::join(Implied, ", ") +
                    " for names that were not declared");
  if (Made.contains(Guess::DeviceSpecifiers))
    Lines.push_back("took " + llvm::join(Specifiers, ", ") +
                    " to mean __host__ __device__");
  return Lines;
}

} // namespace synclint
