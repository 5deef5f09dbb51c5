add_synclint_library(synclintConfig
  CheckList.cpp
  Configuration.cpp
  ConfigurationFinder.cpp
  USES synclintCore synclintSupport
)
