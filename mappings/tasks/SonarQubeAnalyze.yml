task: SonarQubeAnalyze
aliases: [SonarCloudAnalyze, 6D01813A-9589-4B15-8491-8164AEB38055, ce096e50-6155-4de8-8800-4221aaeed4a1]
versions: [1, 2, 3, 4, 5, 6, 7, 8]
about: Runs the Sonar scanner that the Prepare task chose.
inputs:
  jdkversion: {options: [JAVA_HOME, JAVA_HOME_11_X64, JAVA_HOME_17_X64, JAVA_HOME_21_X64], default: JAVA_HOME_17_X64}
steps:
  - run: |
      {% if jdkversion != 'JAVA_HOME' %}
      {~ Today's scanners do not start on Java 11. ~}
      export JAVA_HOME={= '${' ~ (jdkversion | replace(from='11', to='17')) =}:-${JAVA_HOME:-}}
      {% endif %}
      case ${SONAR_SCANNER_MODE:?The analysis was not prepared} in
        dotnet) dotnet-sonarscanner end ;;
        {% if os == 'any' %}
        cli) if [ "$RUNNER_OS" = Windows ]; then sonar-scanner.bat; else sonar-scanner; fi ;;
        {% else %}
        cli) sonar-scanner{% if os == 'windows' %}.bat{% endif %} ;;
        {% endif %}
        *) echo '::warning::With Maven or Gradle, the build runs the analysis.' ;;
      esac
