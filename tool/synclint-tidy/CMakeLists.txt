# Objects, because nothing refers to the module and the plugin but their registrations.
add_library(synclintTidyModule OBJECT
  LenientParse.cpp ParseObserver.cpp RespeltSources.cpp Session.cpp SyncCheck.cpp)
target_link_libraries(synclintTidyModule PUBLIC synclintConfig synclintPipeline)
target_include_directories(synclintTidyModule PUBLIC ..)
target_precompile_headers(synclintTidyModule REUSE_FROM synclintPrecompiled)

add_synclint_library(synclintClangCommand ClangCommand.cpp RemedySearch.cpp
  USES synclintConfig synclintParse)
target_include_directories(synclintClangCommand PUBLIC ..)

# clang-tidy supplies LLVM, Clang and its own classes.
add_library(synclintTidyPlugin MODULE)
target_link_libraries(synclintTidyPlugin PRIVATE synclintTidyModule)
set_target_properties(synclintTidyPlugin PROPERTIES OUTPUT_NAME synclint-tidy)

add_executable(synclint-tidy Main.cpp)
target_precompile_headers(synclint-tidy REUSE_FROM synclintPrecompiled)
target_link_libraries(synclint-tidy PRIVATE
  synclintTidyModule synclintClangCommand synclintStaticClang)
