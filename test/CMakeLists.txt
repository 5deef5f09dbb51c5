set(has_clangd False)
if(SYNCLINT_CLANGD)
  set(has_clangd True)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# The property test compiles these itself. The target is for the linters.
add_library(propertyExecutor OBJECT EXCLUDE_FROM_ALL
  property/executor/Executor.cpp
  property/simulator/Simulator.cpp
)

# Keep this project's own .clang-tidy and database from the files that tests write.
file(CONFIGURE OUTPUT .clang-tidy CONTENT "Checks: '-*'\n")
file(CONFIGURE OUTPUT .clangd CONTENT "CompileFlags: {CompilationDatabase: None}\n")

add_subdirectory(fuzz)

add_library(ownCodeOnly MODULE tools/OwnCodeOnly.cpp)
target_link_libraries(ownCodeOnly PRIVATE synclintSettings)
target_precompile_headers(ownCodeOnly REUSE_FROM synclintPrecompiled)

add_executable(synclint-opt tools/Opt.cpp)
target_link_libraries(synclint-opt PRIVATE synclintUniformity LLVM)
target_precompile_headers(synclint-opt REUSE_FROM synclintPrecompiled)

find_package(GTest QUIET)
if(GTest_FOUND)
  add_executable(synclint-unit-tests unit/RegionTest.cpp unit/TermTest.cpp)
  target_link_libraries(synclint-unit-tests PRIVATE synclintGraph synclintSolver GTest::gtest_main LLVM)
endif()
