add_executable(synclint Main.cpp QuickRecords.cpp RoomyTables.cpp SkipWarnings.cpp)
target_link_libraries(synclint PRIVATE synclintDriver synclintStaticClang)
# The cache tells builds apart by this.
target_link_options(synclint PRIVATE LINKER:--build-id=sha1)

# See SkipWarnings.cpp.
foreach(check
    _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb
    _ZN5clang4Sema16CheckArrayAccessEPKNS_4ExprE
    _ZN5clang4Sema16CheckArrayAccessEPKNS_4ExprES3_PKNS_18ArraySubscriptExprEbb
    _ZN5clang4Sema16checkTypeSupportENS_8QualTypeENS_14SourceLocationEPNS_9ValueDeclE
    _ZN5clang4Sema17CheckFunctionCallEPNS_12FunctionDeclEPNS_8CallExprEPKNS_17FunctionProtoTypeE
    _ZN5clang4Sema20CheckConstructorCallEPNS_12FunctionDeclENS_8QualTypeEN4llvm8ArrayRefIPKNS_4ExprEEEPKNS_17FunctionProtoTypeENS_14SourceLocationE
    _ZN5clang4Sema26DiagnoseAvailabilityOfDeclEPNS_9NamedDeclEN4llvm8ArrayRefINS_14SourceLocationEEEPKNS_17ObjCInterfaceDeclEbbPS7_
    _ZN5clang4Sema35diagnoseNullableToNonnullConversionENS_8QualTypeES1_NS_14SourceLocationE)
  target_link_options(synclint PRIVATE
    LINKER:--wrap=${check},--defsym=__wrap_${check}=synclintSkipCheck)
endforeach()

# Sends the calls of a symbol to a function that names it by the macro.
function(wrap_symbol macro symbol)
  target_compile_definitions(synclint PRIVATE ${macro}="${symbol}")
  target_link_options(synclint PRIVATE LINKER:--wrap=${symbol})
endfunction()
wrap_symbol(SYNCLINT_GET_SEVERITY
  _ZNK5clang13DiagnosticIDs21getDiagnosticSeverityEjNS_14SourceLocationERKNS_17DiagnosticsEngineE)
wrap_symbol(SYNCLINT_INSERT_NODE
  _ZN4llvm14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_14FoldingSetInfoE)
wrap_symbol(SYNCLINT_READ_RECORD
  _ZN4llvm15BitstreamCursor10readRecordEjRNS_15SmallVectorImplImEEPNS_9StringRefE)

if(SYNCLINT_BOLT)
  set(optimize ${CMAKE_CURRENT_SOURCE_DIR}/optimize.sh)
  target_link_options(synclint PRIVATE LINKER:--emit-relocs)
  set_property(TARGET synclint PROPERTY LINK_DEPENDS ${optimize})
  add_custom_command(TARGET synclint POST_BUILD
    COMMAND ${optimize} ${SYNCLINT_LLVM_BOLT} $<TARGET_FILE:synclint> kernels test/Checks/cases
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
endif()
