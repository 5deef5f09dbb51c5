add_synclint_library(synclintParse
  Compilation.cpp
  ErrorClassifier.cpp
  MissingHeaders.cpp
  ParseRecorder.cpp
  PortabilityLayers.cpp
  Remedies.cpp
  SelectiveParsing.cpp
  UserDeclIndex.cpp
  USES synclintCommand
)
