- id: skilltop
  name: skilltop audit
  description: Audits every skill in the repository, since a change to one file can break another's link.
  entry: skilltop audit . --allow-empty
  language: rust
  pass_filenames: false
  always_run: true
