about: Scans with Trivy, shows the results, writes the reports asked for, and fails on findings of the given severities.
inputs:
  install: {type: bool, default: true}
  release: {default: latest}
  # Shell text, quoted already: all that follows `trivy`, but the format and the output file.
  arguments: {}
  # One a line.
  reports: {}
  templates: {}
  failing: {}
  warn-only: {type: bool, default: false}
  publish: {type: bool, default: false}
steps:
  - when: {install: true}
    name: Install Trivy
    uses: aquasecurity/setup-trivy
    with:
      version: '{% if release == "latest" or release is open %}{= release =}{% else %}v{= release | trim_start(pat="v") =}{% endif %}'
  - id: trivy
    sets:
      '{= step_name =}.jsonReport': json
      '{= step_name =}.asffReport': asff
      '{= step_name =}.cosignReport': cosign
      '{= step_name =}.cyclonedxReport': cyclonedx
      '{= step_name =}.githubReport': github
      '{= step_name =}.htmlReport': html
      '{= step_name =}.junitReport': junit
      '{= step_name =}.sarifReport': sarif
      '{= step_name =}.spdxReport': spdx
      '{= step_name =}.spdxjsonReport': spdxjson
      '{= step_name =}.tableReport': table
    run: |
      {% set extensions = {'github': 'gsbom', 'html': 'html', 'junit': 'xml', 'spdx': 'tag', 'table': 'md'} %}
      {% set formats = {'spdxjson': 'spdx-json', 'cosign': 'cosign-vuln'} %}
      results=$RUNNER_TEMP/trivy-$RANDOM$RANDOM
      mkdir "$results"
      {% if publish %}
      echo "folder=$results" >> "$GITHUB_OUTPUT"
      {% endif %}
      trivy {= arguments =} --format json --list-all-pkgs --output "$results/results.json"
      {% if step_name %}
      echo "json=$results/results.json" >> "$GITHUB_OUTPUT"
      {% endif %}
      {% for report in reports | lines %}
      {% set file = '$results/results.' ~ (report | quote) ~ '.' ~ (extensions | get(key=report, default='json')) %}
      trivy convert --format
      {%- if report in ['asff', 'html', 'junit'] %} template --template @{= (templates | quote) if templates else '"$(dirname "$(command -v trivy)")"/contrib' =}/{= report =}.tpl
      {%- else %} {= formats | get(key=report, default=report) | quote =}{% endif %} --output "{= file =}" "$results/results.json"
      {% if step_name %}
      echo "{= report =}={= file =}" >> "$GITHUB_OUTPUT"
      {% endif %}
      {% endfor %}
      {% if failing and failing != 'UNKNOWN,LOW,MEDIUM,HIGH,CRITICAL' %}
      trivy convert "$results/results.json"
      trivy convert --severity {= failing =} --exit-code 1 "$results/results.json" > /dev/null
      {%- else %}
      trivy convert {% if failing %}--exit-code 1{% endif %} "$results/results.json"
      {%- endif %}{% if failing and warn_only %} || echo '::warning::Trivy found issues.'{% endif %}
  - when: {publish: true}
    name: Publish Trivy's reports
    timing: finally
    builtin: publish
    with:
      path: ${{ steps.trivy.outputs.folder }}
      name: trivy-results
      kind: build
