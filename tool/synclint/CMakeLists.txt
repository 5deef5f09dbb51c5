add_executable(synclint Main.cpp)
target_link_libraries(synclint PRIVATE synclintDriver synclintStaticClang)
# The cache tells builds apart by this.
target_link_options(synclint PRIVATE LINKER:--build-id=sha1)

if(SYNCLINT_BOLT)
  set(optimize ${CMAKE_CURRENT_SOURCE_DIR}/optimize.sh)
  target_link_options(synclint PRIVATE LINKER:--emit-relocs)
  set_property(TARGET synclint PROPERTY LINK_DEPENDS ${optimize})
  add_custom_command(TARGET synclint POST_BUILD
    COMMAND ${optimize} ${SYNCLINT_LLVM_BOLT} $<TARGET_FILE:synclint> kernels test/Checks/cases
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
endif()
