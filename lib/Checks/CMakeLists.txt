# Found by pattern, so that a new check needs only its file and its row.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_synclint_library(synclintChecks ${sources} USES synclintEngine)
