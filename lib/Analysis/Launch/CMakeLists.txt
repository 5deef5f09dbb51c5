add_synclint_library(synclintLaunch
  Launches.cpp
  USES synclintUniformity
)
