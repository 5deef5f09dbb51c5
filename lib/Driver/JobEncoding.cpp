//===- JobEncoding.cpp - Jobs and their results as bytes ------------------===//

#include "Driver/JobEncoding.h"
#include "Support/Serialize.h"

using namespace llvm;

namespace synclint {

SYNCLINT_MEMBERS(Location, File, Line, Column, EndLine, EndColumn, Offset,
                 Length)
SYNCLINT_MEMBERS(Note, Where, Message)
SYNCLINT_MEMBERS(Edit, Where, Text)
SYNCLINT_MEMBERS(Finding, Kind, Where, Message, Notes, Function, HasExample,
                 Repair, Architectures, Cause, StandIns, Arrivals)
SYNCLINT_MEMBERS(KernelReport, Name, Where, IsKernel, Status, Assumptions,
                 Reason, SyncPoints, StandIn, Memory, Undecided,
                 OpaqueOperations)
SYNCLINT_MEMBERS(Result, Findings, Kernels, Failures, Remarks, Reached)

SYNCLINT_MEMBERS(LinkName, Identifier, Signature)
SYNCLINT_MEMBERS(Linkage, Defined, Undefined, Obscured, HasMain, WantedKernels,
                 WantedWrappers, CalledWrappers, WantedBodies)
SYNCLINT_MEMBERS(FunctionLinkage, Name, IsExternal, IsCalledByName, IsCopied,
                 IsLambda)
SYNCLINT_MEMBERS(ExportedFunction, Linkage, IsReference)
SYNCLINT_MEMBERS(ExportedUse, Owner, Innermost, IsCall)
SYNCLINT_MEMBERS(ExportedCode, Kind, IR, Places, Functions, Uses, Variables,
                 HasVariants)
SYNCLINT_MEMBERS(ForeignLaunch, Kernel, Where, Grid, Block, Arguments)
SYNCLINT_MEMBERS(Imports, Code, Launches, Closed)

SYNCLINT_MEMBERS(JobResult, Analysis, Errors, Details, Dependencies, UserFiles,
                 Links, Exported)

SYNCLINT_MEMBERS(ArgumentFacts, Min, Max, MultipleOf)
SYNCLINT_MEMBERS(KernelFacts, BlockShapes, Arguments)
SYNCLINT_MEMBERS(FunctionFacts, Barrier, UniformResult)
SYNCLINT_MEMBERS(Options, Checks, BlockDim, Kernels, Functions)
SYNCLINT_MEMBERS(FileRequest, File, WorkingDirectory, Flags, Contents,
                 CacheDirectory, Analysis, Given, Export)

std::string encodeResult(const JobResult &Checked, StringRef Root) {
  return serialize(Checked, Root);
}

std::optional<JobResult> decodeResult(StringRef Bytes, StringRef Root) {
  return deserialize<JobResult>(Bytes, Root);
}

std::string encodeJob(const Job &Work, StringRef Root) {
  FileRequest Request = Work.Request;
  Request.CacheDirectory.clear();
  Request.WorkingDirectory += '/';
  return serialize(std::tie(Request, Work.Signs.InCode, Work.Signs.InStrings),
                   Root);
}

} // namespace synclint
