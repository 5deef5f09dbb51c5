add_executable(synclint-clangd Hooks.cpp KeepBodies.cpp Main.cpp)
target_precompile_headers(synclint-clangd REUSE_FROM synclintPrecompiled)

# Nothing refers to a tweak but its registration.
target_link_libraries(synclint-clangd PRIVATE
  synclintTidyModule synclintClangCommand
  $<LINK_LIBRARY:WHOLE_ARCHIVE,$<TARGET_FILE:clangDaemonTweaks>> synclintStaticClang)

# The functions that Hooks.cpp stands in for. A name that clangd no longer has
# fails the link.
foreach(hook
    ADJUST_COMMAND=_ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE
    INFER_COMMANDS=_ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE
    IS_FAST_CHECK=_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE
    TIDY_OPTIONS=_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
  string(REGEX MATCH "(.*)=(.*)" _ ${hook})
  set_property(SOURCE Hooks.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    ${CMAKE_MATCH_1}="${CMAKE_MATCH_2}")
  target_link_options(synclint-clangd PRIVATE LINKER:--wrap=${CMAKE_MATCH_2})
endforeach()
