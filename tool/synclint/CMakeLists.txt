add_executable(synclint Main.cpp SkipWarnings.cpp)
target_link_libraries(synclint PRIVATE synclintDriver synclintStaticClang)
# The cache tells builds apart by this.
target_link_options(synclint PRIVATE LINKER:--build-id=sha1)

set(skipped _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb)
target_compile_definitions(synclint PRIVATE SYNCLINT_SKIPPED_SYMBOL="${skipped}")
target_link_options(synclint PRIVATE LINKER:--wrap=${skipped})

if(SYNCLINT_BOLT)
  set(optimize ${CMAKE_CURRENT_SOURCE_DIR}/optimize.sh)
  target_link_options(synclint PRIVATE LINKER:--emit-relocs)
  set_property(TARGET synclint PROPERTY LINK_DEPENDS ${optimize})
  add_custom_command(TARGET synclint POST_BUILD
    COMMAND ${optimize} ${SYNCLINT_LLVM_BOLT} $<TARGET_FILE:synclint> kernels test/Checks/cases
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
endif()
