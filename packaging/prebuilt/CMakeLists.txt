# Stands in for the top CMakeLists.txt when wheel.sh packs a finished build.
cmake_minimum_required(VERSION 3.25)
project(synclint-prebuilt NONE)

add_custom_target(programs)
install(SCRIPT ${SYNCLINT_BUILD}/cmake_install.cmake ALL_COMPONENTS)
