- id: abstainvet
  name: abstainvet
  description: Check the packages of the changed Go files.
  entry: abstainvet hook
  language: golang
  files: (\.go|(^|/)go\.mod)$
  require_serial: true
  minimum_pre_commit_version: 3.0.0

- id: abstainvet-all
  name: abstainvet (whole repository)
  description: Check every package of every module, importers of the changed files included.
  entry: abstainvet hook -all
  language: golang
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.0.0
