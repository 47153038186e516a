about: Waits for Sonar to process the job's analysis, and writes the quality gate's status to the run's summary.
inputs:
  seconds: {default: '300'}
  enforce: {type: bool, default: false}
steps:
  - run: |
      setting() { jq -j --arg key "sonar.$1" '.[$key]' <<< "${SONARQUBE_SCANNER_PARAMS:?The analysis was not prepared}"; }
      api() { curl -fsS --config - "$(setting host.url | sed 's|/$||')/api/$1" <<< "user = $(setting token):"; }
      give_up() { echo "::{= 'error' if enforce else 'warning' =}::$1"; exit {= 1 if enforce else 0 =}; }
      report=$(setting scanner.metadataFilePath)
      [ -f "$report" ] || give_up 'This job made no analysis.'
      limit={= seconds | quote =}
      while true; do
        task=$(api "ce/task?id=$(sed -n 's/^ceTaskId=//p' "$report" | tr -d '\r')")
        case $(jq -j .task.status <<< "$task") in
          SUCCESS) break ;;
          FAILED | CANCELED) echo '::error::Sonar could not process the analysis.'; exit 1 ;;
        esac
        [ "$SECONDS" -lt "$limit" ] || give_up 'Sonar did not process the analysis in time.'
        sleep 5
      done
      gate=$(api "qualitygates/project_status?analysisId=$(jq -j .task.analysisId <<< "$task")" | jq -j .projectStatus.status)
      {% if enforce %}
      [ "$gate" != ERROR ] || give_up 'The quality gate failed.'
      {% else %}
      echo "Sonar quality gate: $gate, $(sed -n 's/^dashboardUrl=//p' "$report")" | tee -a "$GITHUB_STEP_SUMMARY"
      {% endif %}
