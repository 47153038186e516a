task: DotNetCoreCLI
aliases: [5541a522-603c-47ad-91fc-a4b1d163081b]
versions: [2]
about: Runs dotnet for each matching project.
inputs:
  command: {options: [build, push, pack, publish, restore, run, test, custom], default: build}
  ConnectedServiceName:
    type: connection
    aliases: [azureSubscription]
    differs: The job signs in with the Azure CLI. Code that uses AzurePipelinesCredential must use AzureCliCredential.
  projects: {type: glob}
  custom: {}
  arguments: {type: args}
  workingDirectory: {type: path}
  publishTestResults: {type: bool, default: true}
  testRunTitle: {}
  publishWebProjects: {type: bool, default: true}
  zipAfterPublish: {type: bool, default: true}
  modifyOutputPath: {type: bool, default: true}
  restoreArguments: {type: args}
  selectOrConfig: {options: [select, config], default: select, aliases: [feedsToUse]}
  feedRestore: {aliases: [vstsFeed]}
  includeNuGetOrg: {type: bool, default: true}
  nugetConfigPath: {type: path}
  externalEndpoints: {type: connection, aliases: [externalFeedCredentials]}
  noCache: {type: bool, default: false}
  packagesDirectory: {type: known, aliases: [restoreDirectory]}
  verbosityRestore: {type: known, default: Normal}
  searchPatternPush: {type: glob, default: $(Build.ArtifactStagingDirectory)/*.nupkg, aliases: [packagesToPush]}
  nuGetFeedType: {options: [internal, external], default: internal}
  feedPublish: {aliases: [publishVstsFeed]}
  publishPackageMetadata: {ignored: It only links the package to the run in Azure.}
  externalEndpoint: {type: connection, aliases: [publishFeedCredentials]}
  searchPatternPack: {type: glob, default: '**/*.csproj', aliases: [packagesToPack]}
  configurationToPack: {type: known, default: $(BuildConfiguration), aliases: [configuration]}
  outputDir: {type: path, default: $(Build.ArtifactStagingDirectory), aliases: [packDirectory]}
  nobuild: {type: bool, default: false}
  includesymbols: {type: bool, default: false}
  includesource: {type: bool, default: false}
  versioningScheme: {options: ['off', byPrereleaseNumber, byEnvVar, byBuildNumber, bySemVerBuildNumber], default: 'off'}
  versionEnvVar: {type: known}
  requestedMajorVersion: {default: '1', aliases: [majorVersion]}
  requestedMinorVersion: {default: '0', aliases: [minorVersion]}
  requestedPatchVersion: {default: '0', aliases: [patchVersion]}
  buildProperties: {}
  verbosityPack: {type: known, default: Normal}
  requestTimeout: {ignored: It only limits the task's own calls to Azure DevOps.}
facts:
  testing_platform: {file: '{= workingDirectory =}/global.json', search: up, holds: '"Microsoft.Testing.Platform"'}
variants:
  - when: {command: [build, run, custom]}
    steps:
      - &login
        include: azure-login
        when: {ConnectedServiceName: '*'}
        with: {connection: '{= ConnectedServiceName =}'}
      - include: for-each-file
        with:
          files: '{= projects =}'
          options: --keep-going
          directory: '{= workingDirectory =}'
          command: |
            dotnet {= custom | quote if command == 'custom' else command =}
            {%- if command == 'run' and projects %} --project{% endif %} {} {= arguments | args =}

  # Only the top of the temporary folder holds results: the staging folders lie below it.
  - when: {command: test}
    steps:
      - *login
      - include: for-each-file
        with:
          files: '{= projects =}'
          options: --keep-going --allow-none
          directory: '{= workingDirectory =}'
          before: |
            {% if publishTestResults %}rm -f "$RUNNER_TEMP"/*.trx{% endif %}
          command: |
            dotnet test{% if testing_platform and projects %} {= '--solution' if '.sln' in projects else '--project' =}{% endif %} {}
            {%- if publishTestResults %} {= '--report-trx' if testing_platform else '--logger trx' =} --results-directory "$RUNNER_TEMP"{% endif %} {= arguments | args =}
      - include: test-results
        when: {publishTestResults: true}
        timing: finally
        with: {files: '*.trx', folder: $(Agent.TempDirectory), title: '{= testRunTitle =}'}

  - when: {command: publish}
    steps:
      - *login
      - run: |
          {%- set words = arguments | lower | split(pat=' ') %}
          {%- set subfolders = modifyOutputPath and (projects or publishWebProjects)
                and ('-o' in words or '--output' in words or arguments is open) %}
          {%- set elsewhere = workingDirectory and workingDirectory != '.' %}
          {%- if publishWebProjects or zipAfterPublish or subfolders or projects is glob or projects is open -%}
          ado2gha-tool dotnet-publish
          {%- if elsewhere %} --in {= '.' | rooted | quote =}{% endif %}
          {%- if subfolders %} --subfolders{% endif %}
          {%- if zipAfterPublish %} --zip{% endif %}
          {%- if publishWebProjects %} --web-projects{% elif projects %} {= projects | lines | quote =}{% endif %}
          {%- if arguments %} --{% endif %}
          {%- else -%}
          dotnet publish{% if projects %} {= (projects | rooted if elsewhere else projects) | quote =}{% endif %}
          {%- endif %}
          {%- if arguments %} {= arguments | args =}{% endif %}
        working-directory: '{= workingDirectory =}'

  - when: {command: restore}
    steps:
      - include: nuget-restore
        with:
          files: '{= projects =}'
          # A relative packages folder counts from the project's folder.
          command: |
            dotnet restore {}
            {%- if packagesDirectory %} --packages {% if projects and packagesDirectory is not open and packagesDirectory | rooted != packagesDirectory %}{}/../{% endif %}{= packagesDirectory | quote =}{% endif %}
            {%- if noCache %} --no-cache{% endif %}
            {%- if verbosityRestore | lower not in ['', '-', 'normal'] %} --verbosity {= verbosityRestore | quote =}{% endif %} {= restoreArguments | args =}
          config-option: --configfile
          sources: '{= selectOrConfig =}'
          feed: '{= feedRestore =}'
          nuget-org: '{= includeNuGetOrg =}'
          config: '{= nugetConfigPath =}'
          connection: '{= externalEndpoints =}'

  - when: {command: pack}
    steps:
      - include: nuget-pack
        with:
          files: '{= searchPatternPack =}'
          command: |
            dotnet pack {% if searchPatternPack is ending_with(pat='.nuspec') %}-p:NuspecFile={% endif %}{}
            {%- if outputDir %} --output {= outputDir | quote =}{% endif %}
            {%- if nobuild %} --no-build{% endif %}
            {%- if includesymbols %} --include-symbols{% endif %}
            {%- if includesource %} --include-source{% endif %}
            {%- if configurationToPack is open %} ${PACK_CONFIGURATION:+"-p:Configuration=$PACK_CONFIGURATION"}
            {%- elif configurationToPack %} -p:Configuration={= configurationToPack | quote =}{% endif %}
            {%- if buildProperties %} -p:{= buildProperties | quote =}{% endif %}
            {%- if versioningScheme != 'off' %} -p:PackageVersion="$version"{% endif %}
            {%- if verbosityPack | lower not in ['', '-', 'normal'] %} --verbosity {= verbosityPack | quote =}{% endif %}
          scheme: '{= versioningScheme =}'
          variable: '{= versionEnvVar =}'
          prefix: '{= requestedMajorVersion =}.{= requestedMinorVersion =}.{= requestedPatchVersion =}'
          configuration: '{= configurationToPack =}'

  # Older SDKs have no --configfile for a push, and read the config in the current folder.
  - when: {command: push, nuGetFeedType: internal}
    steps:
      - include: feed-command
        with:
          code: |
            config=$(ado2gha-tool feeds nuget --feed {= feedPublish | quote =})
            trap 'rm -f "$config"' EXIT
            cd "$(dirname "$config")"
            ado2gha-tool each --in {= '.' | rooted | quote =} {= searchPatternPush | split(pat=';') | quote =} -- dotnet nuget push {} --source feed --api-key AzureArtifacts

  - when: {command: push, nuGetFeedType: external}
    steps:
      - run: >-
          ado2gha-tool each {= searchPatternPush | split(pat=';') | quote =} --
          dotnet nuget push {} --source "$FEED_URL" --api-key "$FEED_API_KEY"
        env:
          FEED_URL: ${{ vars.{= externalEndpoint =}_URL }}
          FEED_API_KEY: ${{ secrets.{= externalEndpoint =}_API_KEY }}
    setup: The push signs in with an API key. A feed that wants a user name and password needs them in a nuget.config.
