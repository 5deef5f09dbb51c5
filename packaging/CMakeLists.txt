# The installed tree finds its parts relative to its programs, so it can move.
#
#   Component  Holds                                 Goes into
#   cli        synclint and the CMake package        every package
#   clang      the clang-tidy plugin and clangd      the .deb
#   bundled    what the .deb takes from the system   the tarball and the wheel

# The build tree has the same run paths. CMake would otherwise pad them with
# empty entries, which load libraries from the folder that is being checked.
set(tools synclint-tidy synclintTidyPlugin)
if(SYNCLINT_CLANGD)
  list(APPEND tools synclint-clangd)
endif()
set_target_properties(synclint ${tools}
  PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(synclint PROPERTIES INSTALL_RPATH $ORIGIN/../lib/synclint)

install(TARGETS synclint DESTINATION bin COMPONENT cli)
install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include/
  DESTINATION lib/synclint/clang/include COMPONENT cli)
install(DIRECTORY ../docs DESTINATION share/doc/synclint COMPONENT cli)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(synclintConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES synclintConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/synclintConfigVersion.cmake
  DESTINATION lib/cmake/synclint COMPONENT cli)

install(TARGETS ${tools}
  RUNTIME DESTINATION bin COMPONENT clang
  LIBRARY DESTINATION lib COMPONENT clang)

file(REAL_PATH ${Z3_LIBRARY} z3)
install(FILES ${z3} DESTINATION lib/synclint COMPONENT bundled EXCLUDE_FROM_ALL)
foreach(package libllvm22 libz3-4 libzstd1)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt
    DESTINATION share/doc/synclint/licenses COMPONENT bundled EXCLUDE_FROM_ALL)
endforeach()

set(CPACK_GENERATOR DEB TGZ External)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/Generators.cmake)
set(CPACK_PACKAGE_CONTACT "The synclint developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds divergent barriers in CUDA and HIP code")
set(CPACK_PACKAGE_DESCRIPTION
  "synclint reports each barrier that some of the threads it waits for may not\nreach. It needs no GPU, no annotations and no launch sizes.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME synclint-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_SYNCLINT_PROCESSOR ${CMAKE_SYSTEM_PROCESSOR})
find_program(CPACK_SYNCLINT_PYTHON python3 HINTS /usr/bin)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
