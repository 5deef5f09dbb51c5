add_synclint_library(synclintAST
  Annotations.cpp
  LinkNames.cpp
  Locations.cpp
  Names.cpp
  SourceIndex.cpp
  TypeLayout.cpp
  USES synclintCore synclintModel
)
