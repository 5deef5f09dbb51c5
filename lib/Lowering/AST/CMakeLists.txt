add_synclint_library(synclintAST
  Annotations.cpp
  Names.cpp
  SourceIndex.cpp
  TypeLayout.cpp
  USES synclintModel
)
