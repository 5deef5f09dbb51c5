//===- Opt.cpp - Runs one pass on IR, for tests ---------------------------===//

#include "Analysis/Graph/Passes.h"
#include "Analysis/Uniformity/Uniformity.h"
#include "IR/Printer.h"
#include "IR/Reader.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace synclint;

static cl::opt<std::string> Input(cl::Positional, cl::Required);
static cl::opt<std::string>
    After("graph-after",
          cl::desc("Print the first function's graph after this pass"));
static cl::opt<bool> Scopes(
    "uniformity",
    cl::desc(
        "Print the widest scope across which each named value is uniform"));

static void printUniformity(const Graph &G) {
  ConflictAnalysis Conflicts(G);
  const Uniformity Uniform(G, Conflicts,
                           {{std::nullopt, 1, 1}, /*WholeWarps=*/true});
  for (const Block *B : G.Code.Blocks)
    for (const Instruction *I : B->Instructions)
      for (const Scope S :
           {Scope::Grid, Scope::Block, Scope::Lanes32, Scope::Thread})
        if (!I->Name.empty() && Uniform.isUniform(*I, S)) {
          outs() << I->Name << ": " << scopeName(S) << '\n';
          break;
        }
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv, "Reads IR, and prints it.\n");
  const ExitOnError OrExit("error: ");
  const auto Text =
      OrExit(errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Input)));
  const auto Mod = OrExit(readModule(Text->getBuffer()));
  const auto Defined = to_vector_of<const Function *>(
      filter_to_vector(Mod->Functions, std::mem_fn(&Function::HasBody)));
  if (Defined.empty() || (After.empty() && !Scopes)) {
    printModule(outs(), Defined);
    return 0;
  }
  SummaryCache Summaries(*Mod);
  InliningPlan Plan(*Mod->Functions.front(), [](Function &) { return true; });
  const auto G = Graph::build(*Mod, Plan, &Summaries, UINT_MAX,
                              [](StringRef Pass, const Body &Code) {
                                if (Pass == After)
                                  outs() << Code;
                              });
  if (Scopes)
    printUniformity(*G);
}
