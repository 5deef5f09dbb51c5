- id: synclint
  name: synclint
  description: Finds divergent barriers in CUDA and HIP code.
  entry: synclint
  language: system
  files: \.(cu|cuh|hip)$
  # synclint uses every core itself, and reports a header's finding once a run.
  require_serial: true
