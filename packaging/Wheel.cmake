# Packs the tree that CPack staged as a wheel. pip puts `scripts` in PREFIX/bin
# and `data` in PREFIX, which gives the tarball's layout and needs no launcher.

set(name synclint-${CPACK_PACKAGE_VERSION})
set(wheel ${CPACK_TOPLEVEL_DIRECTORY}/wheel)
# glibc 2.35, as test/packaging/tarball.test checks.
set(tag py3-none-manylinux_2_35_${CPACK_SYNCLINT_PROCESSOR})

file(MAKE_DIRECTORY ${wheel}/${name}.data)
file(RENAME ${CPACK_TEMPORARY_DIRECTORY}/bin ${wheel}/${name}.data/scripts)
file(RENAME ${CPACK_TEMPORARY_DIRECTORY} ${wheel}/${name}.data/data)

file(WRITE ${wheel}/${name}.dist-info/METADATA "\
Metadata-Version: 2.1
Name: synclint
Version: ${CPACK_PACKAGE_VERSION}
Summary: ${CPACK_PACKAGE_DESCRIPTION_SUMMARY}

${CPACK_PACKAGE_DESCRIPTION}
")
file(WRITE ${wheel}/${name}.dist-info/WHEEL "\
Wheel-Version: 1.0
Generator: cpack
Root-Is-Purelib: false
Tag: ${tag}
")

execute_process(COMMAND ${CPACK_SYNCLINT_PYTHON} -m wheel pack ${wheel} --dest-dir ${CPACK_TOPLEVEL_DIRECTORY}
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
set(CPACK_EXTERNAL_BUILT_PACKAGES ${CPACK_TOPLEVEL_DIRECTORY}/${name}-${tag}.whl)
