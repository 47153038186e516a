about: Writes JUnit, TRX, NUnit, xUnit or CTest results to the run's summary.
inputs:
  files: {type: glob}
  folder: {type: path}
  title: {}
  fail-on-failed-tests: {type: bool, default: false}
  fail-on-no-files: {type: bool, default: false}
  fail-on-bad-file: {type: bool, default: false}
steps:
  - run: >-
      ado2gha-tool test-results
      {% if folder and folder != "." %}--in {= folder | quote =}{% endif %}
      {% if title %}--title {= title | quote =}{% endif %}
      {% if fail_on_failed_tests %}--fail-on-failed-tests{% endif %}
      {% if fail_on_no_files %}--fail-on-no-files{% endif %}
      {% if fail_on_bad_file %}--fail-on-bad-file{% endif %}
      {= files | lines | quote =}
