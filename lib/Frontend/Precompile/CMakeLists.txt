add_synclint_library(synclintPrecompile
  HeaderCache.cpp
  LeadingIncludes.cpp
  USES synclintParse
)
