# synclintStaticClang links LLVM and Clang into a program, which then starts
# several times as fast and runs where they are not installed.
#
# The archives are named as files, because their imported targets would bring in
# the shared libraries as well. The linker takes only the members it needs.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libLLVM*.a)
foreach(library
    APINotes AST ASTMatchers Analysis AnalysisLifetimeSafety Basic Driver Edit
    Format Frontend Lex Options Parse Rewrite Sema Serialization Support Tidy
    Tooling ToolingCore ToolingInclusions)
  list(APPEND archives ${LLVM_LIBRARY_DIR}/libclang${library}.a)
endforeach()
list(JOIN archives , archives)

add_library(synclintStaticClang INTERFACE)
target_link_libraries(synclintStaticClang INTERFACE
  "$<LINK_GROUP:RESCAN,${archives}>" ${ZSTD_ARCHIVE} ZLIB::ZLIB)
target_link_options(synclintStaticClang INTERFACE LINKER:--gc-sections LINKER:--as-needed)
target_sources(synclintStaticClang INTERFACE ${PROJECT_SOURCE_DIR}/packaging/OlderGlibc.cpp)
