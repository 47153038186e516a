task: SonarQubePrepare
aliases: [SonarCloudPrepare, 15B84CA1-B62F-4A2A-A403-89B77A063157, 14d9cde6-c1da-4d55-aa01-2965cd301255]
versions: [1, 2, 3, 4, 5, 6, 7, 8]
about: Prepares an analysis for SonarQube Server or Cloud, by the .NET scanner, the command line scanner, Maven or Gradle.
inputs:
  SonarQube: {type: connection, aliases: [SonarCloud]}
  # Only the cloud's task has it.
  organization: {}
  scannerMode: {options: [dotnet, MSBuild, cli, other], default: dotnet}
  dotnetScannerVersion: {type: known, aliases: [msBuildVersion]}
  cliScannerVersion: {aliases: [cliVersion], default: 8.1.0.6389}
  configMode: {options: [file, manual], default: file}
  configFile: {type: path, default: sonar-project.properties}
  cliProjectKey: {}
  projectKey: {}
  cliProjectName: {}
  projectName: {}
  cliProjectVersion: {default: '1.0'}
  projectVersion: {default: '1.0'}
  cliSources: {default: .}
  extraProperties: {}
variants:
  - when: {SonarQube: '*'}
    setup: Bind the Sonar project to the GitHub repository, so that its results reach pull requests.
    steps:
      # Every scanner reads its settings from SONARQUBE_SCANNER_PARAMS, and finds the branch or pull request by itself.
      - env:
          SONAR_PROPERTIES: |
            {% if organization %}
            sonar.host.url=https://sonarcloud.io
            sonar.organization={= organization =}
            {% else %}
            sonar.host.url=${{ vars.{= SonarQube =}_URL }}
            {% endif %}
            sonar.token=${{ secrets.{= SonarQube =}_TOKEN }}
            sonar.scanner.metadataFilePath=${{ runner.temp }}/sonar-report-task.txt
            {% if scannerMode == 'cli' and configMode == 'file' %}
            project.settings={= configFile =}
            {% elif scannerMode == 'cli' %}
            sonar.projectKey={= cliProjectKey =}
            {% if cliProjectName %}sonar.projectName={= cliProjectName =}{% endif %}
            sonar.projectVersion={= cliProjectVersion =}
            sonar.sources={= cliSources =}
            {% elif scannerMode != 'other' %}
            {% if projectName %}sonar.projectName={= projectName =}{% endif %}
            sonar.projectVersion={= projectVersion =}
            {% endif %}
            {= [line for line in extraProperties | lines if line is not starting_with(pat='#')] | join(sep='\n') =}
        run: |
          SONARQUBE_SCANNER_PARAMS=$(jq -cnj '[env.SONAR_PROPERTIES | splits("\r?\n") | capture("^ *(?<key>[^#= ]+) *= *(?<value>.*)")] | from_entries')
          export SONARQUBE_SCANNER_PARAMS
          echo "SONARQUBE_SCANNER_PARAMS=$SONARQUBE_SCANNER_PARAMS" >> "$GITHUB_ENV"
          echo "SONAR_SCANNER_MODE={= 'dotnet' if scannerMode == 'MSBuild' else scannerMode =}" >> "$GITHUB_ENV"
          {% if scannerMode == 'cli' %}
          version={= (cliScannerVersion or '8.1.0.6389') | quote =}
          curl -fsSL -o "$RUNNER_TEMP/sonar-scanner.zip" "https://binaries.sonarsource.com/Distribution/sonar-scanner-cli/sonar-scanner-cli-$version.zip"
          unzip -qo "$RUNNER_TEMP/sonar-scanner.zip" -d "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/sonar-scanner-$version/bin" >> "$GITHUB_PATH"
          {% elif scannerMode != 'other' %}
          dotnet tool update dotnet-sonarscanner --tool-path "$RUNNER_TEMP/sonar-scanner"
          {%- if dotnetScannerVersion is open %} --version "$(cut -d. -f1-3 <<< {= dotnetScannerVersion | quote =})"
          {%- elif dotnetScannerVersion %} --version {= (dotnetScannerVersion | split(pat='.'))[:3] | join(sep='.') | quote =}{% endif %}
          echo "$RUNNER_TEMP/sonar-scanner" >> "$GITHUB_PATH"
          PATH={= '$(cygpath "$RUNNER_TEMP")' if os == 'windows' else '$RUNNER_TEMP' =}/sonar-scanner:$PATH
          dotnet-sonarscanner begin -k:{= projectKey | quote =}{% if organization %} -o:{= organization | quote =}{% endif %}
          {% endif %}
