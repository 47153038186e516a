task: SnykSecurityScan
aliases: [826d5fe9-3983-4643-b918-487964d7cc87]
versions: [0, 1]
about: Tests dependencies, code or an image with Snyk, and has Snyk monitor them.
inputs:
  serviceConnectionEndpoint: {type: connection}
  authToken: {}
  testType: {options: [app, code, container, command], default: app}
  dockerImageName: {}
  dockerfilePath: {}
  targetFile: {}
  command: {type: args}
  severityThreshold: {default: low}
  codeSeverityThreshold: {default: low}
  monitorWhen: {options: [always, noIssuesFound, never], default: always}
  # Version 0 has this in place of monitorWhen.
  monitorOnBuild: {type: bool, default: true}
  failOnIssues: {type: bool, default: true}
  failOnThreshold: {options: [low, medium, high, critical], default: low}
  projectName: {}
  organization: {}
  testDirectory: {type: path, default: $(Build.SourcesDirectory)}
  additionalArguments: {type: args}
  distributionChannel: {type: known, default: stable}
  ignoreUnknownCA: {type: bool, default: false}
  debug: {ignored: It only makes the log longer.}
  delayAfterReportGenerationSeconds: {ignored: It only waits for Azure's report tab.}
variants:
  - note:
      - Snyk's findings are in the step's log; there is no tab with a report.
      - '{% if distributionChannel == "preview" %}The stable Snyk is used, not the preview.{% endif %}'
    steps:
      - name: Install Snyk
        run: npm install --global snyk{% if distributionChannel not in ['', 'stable', 'preview'] %}@{= distributionChannel | trim_start(pat='v') | quote =}{% endif %}
      - working-directory: '{= testDirectory =}'
        env:
          SNYK_TOKEN: '{% if serviceConnectionEndpoint %}${{ secrets.{= serviceConnectionEndpoint =}_TOKEN }}{% else %}{= authToken =}{% endif %}'
        run: |
          {% set product = 'code' if testType == 'code' else ('container' if dockerImageName or testType == 'container' else '') %}
          {% set file = (dockerfilePath or (targetFile if 'dockerfile' in (targetFile | lower) else '')) if dockerImageName else targetFile %}
          {% set options = [
            (dockerImageName | quote) if dockerImageName else '',
            ('--file=' ~ (file | quote)) if file else '',
            '--insecure' if ignoreUnknownCA else '',
            ('--org=' ~ (organization | quote)) if organization else '',
            ('--project-name=' ~ (projectName | quote)) if projectName else '',
            additionalArguments | args
          ] %}
          {% set options = [option for option in options if option] | join(sep=' ') %}
          {% set severity = codeSeverityThreshold if testType == 'code' else severityThreshold %}
          {% set by_threshold = failOnIssues and failOnThreshold != 'low' and testType != 'command' %}
          # Snyk exits with 1 if it found issues, and with more if it could not test.
          status=0
          {% if testType == 'command' %}
          snyk {= command | args =} {= additionalArguments | args =} {% if command == 'sbom test' and '--reachability' not in additionalArguments %}--reachability{% endif %} || status=$?
          {% else %}
          snyk {= product =} test {% if severity %}--severity-threshold={= severity | lower | quote =}{% endif %} {= options =} {% if by_threshold %}--json-file-output="$RUNNER_TEMP/snyk.json"{% endif %} || status=$?
          {% endif %}
          [ "$status" -le 1 ] || exit "$status"
          {% if testType in ['app', 'container'] and monitorWhen != 'never' and (monitorOnBuild or version > 0) %}
          {% if monitorWhen == 'noIssuesFound' %}[ "$status" -ne 0 ] || {% endif %}snyk {= product =} monitor {= options =}
          {% endif %}
          {% if by_threshold %}
          {% set levels = {'medium': '"medium", "warning", "high", "error", "critical"', 'high': '"high", "error", "critical"', 'critical': '"critical"'} %}
          [ "$status" -eq 0 ] || jq -e 'all([.] | flatten[] | {= '.runs[].results[].level' if testType == 'code' else '(., .applications[]?).vulnerabilities[]?.severity' =}; IN({= levels[failOnThreshold] =}) | not)' "$RUNNER_TEMP/snyk.json"
          {% elif failOnIssues %}
          exit "$status"
          {% endif %}
