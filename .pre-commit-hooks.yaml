- id: abstainvet
  name: abstainvet
  description: Check the packages of the changed Go files.
  entry: abstainvet hook
  language: golang
  files: (?i)(\.go|(^|/)(go\.mod|go\.work|\.?abstainvet(-baseline)?\.(ya?ml|json|toml)))$
  types: []
  types_or: [file, symlink]
  require_serial: true
  verbose: true # a run that passes names the files that it left out
  minimum_pre_commit_version: 3.0.0

- id: abstainvet-all
  name: abstainvet (whole repository)
  description: Check every package of every module, importers of the changed files included.
  entry: abstainvet hook -all
  language: golang
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.0.0
