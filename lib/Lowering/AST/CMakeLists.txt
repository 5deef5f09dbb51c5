add_synclint_library(synclintAST
  Annotations.cpp
  Locations.cpp
  Names.cpp
  SourceIndex.cpp
  TypeLayout.cpp
  USES synclintCore synclintModel
)
