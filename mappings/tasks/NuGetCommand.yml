task: NuGetCommand
aliases: [333b11bd-d341-40d9-afcf-b32d5ce6f23b]
versions: [2]
about: Restores, packs or pushes with nuget.exe, which needs Mono outside Windows.
inputs:
  command: {options: [restore, pack, push, custom], default: restore}
  solution: {type: glob, default: '**/*.sln', aliases: [restoreSolution]}
  selectOrConfig: {options: [select, config], default: select, aliases: [feedsToUse]}
  feedRestore: {aliases: [vstsFeed]}
  includeNuGetOrg: {type: bool, default: true}
  nugetConfigPath: {type: path}
  externalEndpoints: {type: connection, aliases: [externalFeedCredentials]}
  noCache: {type: bool, default: false}
  disableParallelProcessing: {type: bool, default: false}
  packagesDirectory: {type: known, aliases: [restoreDirectory]}
  verbosityRestore: {type: known, default: Detailed}
  searchPatternPush:
    type: glob
    default: $(Build.ArtifactStagingDirectory)/**/*.nupkg;!$(Build.ArtifactStagingDirectory)/**/*.symbols.nupkg
    aliases: [packagesToPush]
  nuGetFeedType: {options: [internal, external], default: internal}
  feedPublish: {aliases: [publishVstsFeed]}
  publishPackageMetadata: {ignored: It only links the package to the run in Azure.}
  allowPackageConflicts: {type: bool, default: false}
  requestTimeout: {}
  externalEndpoint: {type: connection, aliases: [publishFeedCredentials]}
  verbosityPush: {type: known, default: Detailed}
  searchPatternPack: {type: glob, default: '**/*.csproj', aliases: [packagesToPack]}
  configurationToPack: {type: known, default: $(BuildConfiguration), aliases: [configuration]}
  outputDir: {type: path, default: $(Build.ArtifactStagingDirectory), aliases: [packDestination]}
  versioningScheme: {options: ['off', byPrereleaseNumber, byEnvVar, byBuildNumber], default: 'off'}
  includeReferencedProjects: {type: bool, default: false}
  versionEnvVar: {type: known}
  requestedMajorVersion: {default: '1', aliases: [majorVersion]}
  requestedMinorVersion: {default: '0', aliases: [minorVersion]}
  requestedPatchVersion: {default: '0', aliases: [patchVersion]}
  packTimezone: {options: [utc, local], default: utc}
  includeSymbols: {type: bool, default: false}
  toolPackage: {type: bool, default: false}
  buildProperties: {}
  basePath: {}
  verbosityPack: {type: known, default: Detailed}
  arguments: {type: args}
variants:
  - when: {command: restore}
    steps:
      - include: nuget-restore
        with:
          files: '{= solution =}'
          # A relative packages folder counts from the solution's folder.
          command: |
            nuget restore {} -NonInteractive
            {%- if packagesDirectory %} -PackagesDirectory {% if packagesDirectory is not open and packagesDirectory | rooted != packagesDirectory %}{}/../{% endif %}{= packagesDirectory | quote =}{% endif %}
            {%- if noCache %} -NoCache{% endif %}
            {%- if disableParallelProcessing %} -DisableParallelProcessing{% endif %}
            {%- if verbosityRestore | lower not in ['', '-', 'detailed'] %} -Verbosity {= verbosityRestore | quote =}{% endif %}
          config-option: -ConfigFile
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
            nuget pack {} -NonInteractive -OutputDirectory {= (outputDir or '.') | quote =}
            {%- if basePath %} -BasePath {= basePath | quote =}{% endif %}
            {%- if configurationToPack is open %} ${PACK_CONFIGURATION:+-Properties "Configuration=$PACK_CONFIGURATION"}
            {%- elif configurationToPack %} -Properties Configuration={= configurationToPack | quote =}{% endif %}
            {%- if buildProperties %} -Properties {= buildProperties | quote =}{% endif %}
            {%- if includeReferencedProjects %} -IncludeReferencedProjects{% endif %}
            {%- if includeSymbols %} -Symbols{% endif %}
            {%- if toolPackage %} -Tool{% endif %}
            {%- if versioningScheme != 'off' %} -Version "$version"{% endif %}
            {%- if verbosityPack | lower not in ['', '-', 'detailed'] %} -Verbosity {= verbosityPack | quote =}{% endif %}
          scheme: '{= versioningScheme =}'
          variable: '{= versionEnvVar =}'
          prefix: '{= requestedMajorVersion =}.{= requestedMinorVersion =}.{= requestedPatchVersion =}'
          local-time: "{= packTimezone == 'local' =}"
          configuration: '{= configurationToPack =}'

  - when: {command: push, nuGetFeedType: internal}
    steps:
      - include: feed-command
        with:
          code: |
            config=$(ado2gha-tool feeds nuget --feed {= feedPublish | quote =})
            trap 'rm -f "$config"' EXIT
            ado2gha-tool each --allow-none {= searchPatternPush | split(pat=';') | quote =} -- nuget push {} -NonInteractive -Source feed -ApiKey AzureArtifacts -ConfigFile "$config"
            {%- if allowPackageConflicts %} -SkipDuplicate{% endif %}
            {%- if requestTimeout %} -Timeout {= requestTimeout | quote =}{% endif %}
            {%- if verbosityPush | lower not in ['', '-', 'detailed'] %} -Verbosity {= verbosityPush | quote =}{% endif %}

  - when: {command: push, nuGetFeedType: external}
    steps:
      - run: |
          ado2gha-tool each --allow-none {= searchPatternPush | split(pat=';') | quote =} -- nuget push {} -NonInteractive -Source "$FEED_URL" -ApiKey "$FEED_API_KEY"
          {%- if allowPackageConflicts %} -SkipDuplicate{% endif %}
          {%- if requestTimeout %} -Timeout {= requestTimeout | quote =}{% endif %}
          {%- if verbosityPush | lower not in ['', '-', 'detailed'] %} -Verbosity {= verbosityPush | quote =}{% endif %}
        env:
          FEED_URL: ${{ vars.{= externalEndpoint =}_URL }}
          FEED_API_KEY: ${{ secrets.{= externalEndpoint =}_API_KEY }}
    setup: The push signs in with an API key. A feed that wants a user name and password needs them in a nuget.config.

  - when: {command: custom}
    steps:
      - run: nuget {= arguments | args =} -NonInteractive
    note: >-
      {% if 'pkgs.' in arguments %}Azure signed this command in to the organization's feeds. Put NuGetAuthenticate
      before it to do the same.{% endif %}
