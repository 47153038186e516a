- id: ado2gha-check
  name: ado2gha check
  description: Fails when the workflows are behind the Azure pipelines that they were converted from.
  language: rust
  entry: ado2gha check
  # Any file may be a template or a script of a pipeline, and a deleted one counts too.
  pass_filenames: false
  always_run: true
