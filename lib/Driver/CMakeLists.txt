add_synclint_library(synclintDriver
  Cache.cpp
  Driver.cpp
  FolderSearch.cpp
  Gather.cpp
  IncludeOrder.cpp
  Job.cpp
  JobEncoding.cpp
  JobPlan.cpp
  JobRunner.cpp
  Memory.cpp
  Notebooks.cpp
  Repairer.cpp
  Rewrite.cpp
  SourceKind.cpp
  Workers.cpp
  USES synclintConfig synclintEmbedded
)
