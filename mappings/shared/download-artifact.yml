about: Downloads artifacts of this run, or of a run of another pipeline.
inputs:
  path: {type: path}
  name: {}
  patterns: {type: glob, default: '**'}
  subfolder: {type: bool}
  source: {options: [current, specific], default: current}
  pipeline: {}
  triggering: {type: bool}
  run: {options: [latest, latestFromBranch, specific], default: latest}
  branch: {}
  run-id: {}
  tags: {}
  allow-failed: {type: bool}
variants:
  - when: {source: current}
    steps:
      - builtin: download
        with:
          path: '{= path =}'
          name: '{= name =}'
          patterns: '{% if patterns != "**" %}{= patterns =}{% endif %}'
          subfolder: '{% if subfolder %}true{% endif %}'
  - todo: '{% if tags and run != "specific" %}Runs have no tags in Actions, so the run to download from cannot be chosen by them.{% endif %}'
    # The translator asks for the workflow of a pipeline that is given by its number.
    setup: >-
      {% if run != "specific" and pipeline[:1] not in "0123456789" %}The pipeline to download from must be a workflow of
      the same name in this repository.{% endif %}
    note: '{% if allow_failed and run != "specific" %}The artifacts come from the latest run that succeeded, never from one that failed.{% endif %}'
    steps:
      - builtin: download
        with:
          path: '{= path =}'
          name: '{= name =}'
          patterns: '{% if patterns != "**" %}{= patterns =}{% endif %}'
          subfolder: '{% if subfolder %}true{% endif %}'
          pipeline: '{= pipeline =}'
          triggering: '{% if triggering %}true{% endif %}'
          branch: '{% if run == "latestFromBranch" %}{= branch =}{% endif %}'
          run-id: '{% if run == "specific" %}{= run_id =}{% endif %}'
