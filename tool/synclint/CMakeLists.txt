add_executable(synclint Main.cpp)
# Of clang-tidy's library only GlobList is wanted, so its dependencies are not.
target_link_libraries(synclint PRIVATE synclintDriver $<TARGET_FILE:clangTidy> clang-cpp LLVM)
# The cache tells builds apart by this.
target_link_options(synclint PRIVATE LINKER:--build-id=sha1)
