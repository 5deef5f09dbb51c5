add_synclint_library(synclintPipeline
  CheckFile.cpp
  Coverage.cpp
  FileParser.cpp
  USES synclintArch synclintChecks synclintPrecompile synclintReport
)
