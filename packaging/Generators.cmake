# CPack reads this once for each kind of package.

list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)

if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-22, python3")
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  return()
endif()

set(CPACK_INSTALL_CMAKE_PROJECTS ${build} synclint cli / ${build} synclint bundled /)

if(CPACK_GENERATOR STREQUAL External)
  set(CPACK_EXTERNAL_ENABLE_STAGING ON)
  set(CPACK_EXTERNAL_PACKAGE_SCRIPT ${CMAKE_CURRENT_LIST_DIR}/Wheel.cmake)
endif()
