# The installed tree finds its parts relative to its programs, so it can move.
#
#   Component  Holds                                  Goes into
#   cli        synclint, its docs, the CMake package  every package
#   tools      synclint-tidy and synclint-clangd      every package
#   system     what extends the system's programs     the .deb
#   bundled    what the .deb takes from the system    the tarball and the wheel

set(tools synclint-tidy)
if(SYNCLINT_CLANGD)
  list(APPEND tools synclint-clangd)
endif()
add_custom_target(programs)
add_dependencies(programs synclint ${tools})

# The build tree has the same run paths. CMake would otherwise pad them with
# empty entries, which load libraries from the folder that is being checked.
set_target_properties(synclint ${tools} synclintTidyPlugin PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH $ORIGIN/../lib/synclint)

install(TARGETS synclint DESTINATION bin COMPONENT cli)
install(TARGETS ${tools} DESTINATION bin COMPONENT tools)
install(TARGETS synclintTidyPlugin DESTINATION lib COMPONENT system)
install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include/
  DESTINATION lib/synclint/clang/include COMPONENT cli)
install(DIRECTORY ../docs DESTINATION share/doc/synclint COMPONENT cli)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(synclintConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES synclintConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/synclintConfigVersion.cmake
  DESTINATION lib/cmake/synclint COMPONENT cli)

install(FILES completions/synclint.bash RENAME synclint
  DESTINATION share/bash-completion/completions COMPONENT cli)
install(FILES completions/synclint.zsh RENAME _synclint
  DESTINATION share/zsh/site-functions COMPONENT cli)
# Under /usr, Debian's zsh looks only here.
install(FILES completions/synclint.zsh RENAME _synclint
  DESTINATION share/zsh/vendor-completions COMPONENT system)

file(REAL_PATH ${Z3_LIBRARY} z3)
install(FILES ${z3} DESTINATION lib/synclint COMPONENT bundled EXCLUDE_FROM_ALL)

# The notices of what is linked in. The packages are made on Debian, which has
# them here; a build elsewhere is for one's own use.
function(install_notice name file)
  install(FILES /usr/share/${file} RENAME ${name}.txt OPTIONAL
    DESTINATION share/doc/synclint/licenses COMPONENT cli)
endfunction()
install_notice(LLVM doc/libllvm${LLVM_VERSION_MAJOR}/copyright)
install_notice(Apache-2.0 common-licenses/Apache-2.0)
install_notice(Z3 doc/libz3-4/copyright)
install_notice(zstd doc/libzstd1/copyright)

# wheel.sh makes the third package.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/Generators.cmake)
set(CPACK_PACKAGE_CONTACT "The synclint developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "Finds faults in how CUDA and HIP threads wait for each other")
set(CPACK_PACKAGE_DESCRIPTION
  "synclint reads GPU source code and explains each fault that it finds.\nIt needs no GPU, no annotations and no launch sizes.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME synclint-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
