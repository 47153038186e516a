task: coverage-report
about: Keeps the coverage report of a build as an artifact.
inputs:
  path: {}
  tool: {}
  required: {type: bool, default: false}
steps:
  - name: Keep the coverage report
    uses: actions/upload-artifact
    with:
      name: coverage-{= tool =}-${{ github.job }}-$(System.JobPositionInPhase)
      path: '{= path | action_path =}'
      if-no-files-found: '{% if required %}error{% endif %}'
      overwrite: 'true'
note: The coverage report is an artifact of the run, as Actions has no coverage tab.
