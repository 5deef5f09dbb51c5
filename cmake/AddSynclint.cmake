# Settings that all of synclint's C++ shares.
add_library(synclintSettings INTERFACE)
target_include_directories(synclintSettings SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(synclintSettings INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_compile_options(synclintSettings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -fPIC -fvisibility-inlines-hidden
  $<$<BOOL:${SYNCLINT_WERROR}>:-Werror>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_EH}>>:-fno-exceptions>
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# It links Clang's archives several times as fast as GNU ld.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld SYNCLINT_HAS_LLD)
target_link_options(synclintSettings INTERFACE $<$<BOOL:${SYNCLINT_HAS_LLD}>:-fuse-ld=lld>)

if(SYNCLINT_SANITIZERS)
  target_compile_options(synclintSettings INTERFACE
    -fsanitize=${SYNCLINT_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(synclintSettings INTERFACE -fsanitize=${SYNCLINT_SANITIZERS})
endif()

# Clang's headers cost most of each file's build time, so they are compiled once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(synclintPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(synclintPrecompiled PRIVATE synclintSettings)
target_precompile_headers(synclintPrecompiled PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
  <clang/AST/DynamicRecursiveASTVisitor.h> <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h> <clang/Analysis/CFG.h> <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h> <clang/Tooling/Tooling.h>
  <llvm/Support/CommandLine.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <llvm/Support/YAMLTraits.h> <map> <set>)

# add_synclint_library(NAME SOURCE... [USES LIBRARY...])
function(add_synclint_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" USES)
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC synclintSettings ${ARG_USES})
  target_precompile_headers(${name} REUSE_FROM synclintPrecompiled)
endfunction()
