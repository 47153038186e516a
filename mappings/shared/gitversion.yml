task: gitversion
about: Runs GitVersion and sets its variables. Older tasks give `prefix`, as they have no short names such as `semVer`.
inputs:
  arguments: {}
  prefix: {}
  build-number: {type: bool, default: true}
steps:
  - id: gitversion
    run: |
      json=$RUNNER_TEMP/gitversion.json
      dotnet-gitversion {= arguments =} | tee "$json"
      jq -r 'to_entries[] | "\(.key)=\(.value // "")"' "$json" >> "$GITHUB_OUTPUT"
      jq -r 'to_entries[] | "GITVERSION_\(.key | ascii_upcase)=\(.value // "")"' "$json" >> "$GITHUB_ENV"
      {% if build_number %}
      version=$(jq -r .FullSemVer "$json")
      echo "##vso[build.updatebuildnumber]${version%+0}"
      {% endif %}
    sets:
      GitVersion.Major: Major
      GitVersion_Major: Major
      '{= prefix =}Major': Major
      '{= step_name =}.Major': Major
      '{= step_name =}.GitVersion.Major': Major
      GitVersion.Minor: Minor
      GitVersion_Minor: Minor
      '{= prefix =}Minor': Minor
      '{= step_name =}.Minor': Minor
      '{= step_name =}.GitVersion.Minor': Minor
      GitVersion.Patch: Patch
      GitVersion_Patch: Patch
      '{= prefix =}Patch': Patch
      '{= step_name =}.Patch': Patch
      '{= step_name =}.GitVersion.Patch': Patch
      GitVersion.PreReleaseTag: PreReleaseTag
      GitVersion_PreReleaseTag: PreReleaseTag
      '{= prefix =}PreReleaseTag': PreReleaseTag
      '{= step_name =}.PreReleaseTag': PreReleaseTag
      '{= step_name =}.GitVersion.PreReleaseTag': PreReleaseTag
      GitVersion.PreReleaseTagWithDash: PreReleaseTagWithDash
      GitVersion_PreReleaseTagWithDash: PreReleaseTagWithDash
      '{= prefix =}PreReleaseTagWithDash': PreReleaseTagWithDash
      '{= step_name =}.PreReleaseTagWithDash': PreReleaseTagWithDash
      '{= step_name =}.GitVersion.PreReleaseTagWithDash': PreReleaseTagWithDash
      GitVersion.PreReleaseLabel: PreReleaseLabel
      GitVersion_PreReleaseLabel: PreReleaseLabel
      '{= prefix =}PreReleaseLabel': PreReleaseLabel
      '{= step_name =}.PreReleaseLabel': PreReleaseLabel
      '{= step_name =}.GitVersion.PreReleaseLabel': PreReleaseLabel
      GitVersion.PreReleaseLabelWithDash: PreReleaseLabelWithDash
      GitVersion_PreReleaseLabelWithDash: PreReleaseLabelWithDash
      '{= prefix =}PreReleaseLabelWithDash': PreReleaseLabelWithDash
      '{= step_name =}.PreReleaseLabelWithDash': PreReleaseLabelWithDash
      '{= step_name =}.GitVersion.PreReleaseLabelWithDash': PreReleaseLabelWithDash
      GitVersion.PreReleaseNumber: PreReleaseNumber
      GitVersion_PreReleaseNumber: PreReleaseNumber
      '{= prefix =}PreReleaseNumber': PreReleaseNumber
      '{= step_name =}.PreReleaseNumber': PreReleaseNumber
      '{= step_name =}.GitVersion.PreReleaseNumber': PreReleaseNumber
      GitVersion.WeightedPreReleaseNumber: WeightedPreReleaseNumber
      GitVersion_WeightedPreReleaseNumber: WeightedPreReleaseNumber
      '{= prefix =}WeightedPreReleaseNumber': WeightedPreReleaseNumber
      '{= step_name =}.WeightedPreReleaseNumber': WeightedPreReleaseNumber
      '{= step_name =}.GitVersion.WeightedPreReleaseNumber': WeightedPreReleaseNumber
      GitVersion.BuildMetaData: BuildMetaData
      GitVersion_BuildMetaData: BuildMetaData
      '{= prefix =}BuildMetaData': BuildMetaData
      '{= step_name =}.BuildMetaData': BuildMetaData
      '{= step_name =}.GitVersion.BuildMetaData': BuildMetaData
      GitVersion.BuildMetaDataPadded: BuildMetaDataPadded
      GitVersion_BuildMetaDataPadded: BuildMetaDataPadded
      '{= prefix =}BuildMetaDataPadded': BuildMetaDataPadded
      '{= step_name =}.BuildMetaDataPadded': BuildMetaDataPadded
      '{= step_name =}.GitVersion.BuildMetaDataPadded': BuildMetaDataPadded
      GitVersion.FullBuildMetaData: FullBuildMetaData
      GitVersion_FullBuildMetaData: FullBuildMetaData
      '{= prefix =}FullBuildMetaData': FullBuildMetaData
      '{= step_name =}.FullBuildMetaData': FullBuildMetaData
      '{= step_name =}.GitVersion.FullBuildMetaData': FullBuildMetaData
      GitVersion.MajorMinorPatch: MajorMinorPatch
      GitVersion_MajorMinorPatch: MajorMinorPatch
      '{= prefix =}MajorMinorPatch': MajorMinorPatch
      '{= step_name =}.MajorMinorPatch': MajorMinorPatch
      '{= step_name =}.GitVersion.MajorMinorPatch': MajorMinorPatch
      GitVersion.SemVer: SemVer
      GitVersion_SemVer: SemVer
      '{= prefix =}SemVer': SemVer
      '{= step_name =}.SemVer': SemVer
      '{= step_name =}.GitVersion.SemVer': SemVer
      GitVersion.LegacySemVer: LegacySemVer
      GitVersion_LegacySemVer: LegacySemVer
      '{= prefix =}LegacySemVer': LegacySemVer
      '{= step_name =}.LegacySemVer': LegacySemVer
      '{= step_name =}.GitVersion.LegacySemVer': LegacySemVer
      GitVersion.LegacySemVerPadded: LegacySemVerPadded
      GitVersion_LegacySemVerPadded: LegacySemVerPadded
      '{= prefix =}LegacySemVerPadded': LegacySemVerPadded
      '{= step_name =}.LegacySemVerPadded': LegacySemVerPadded
      '{= step_name =}.GitVersion.LegacySemVerPadded': LegacySemVerPadded
      GitVersion.AssemblySemVer: AssemblySemVer
      GitVersion_AssemblySemVer: AssemblySemVer
      '{= prefix =}AssemblySemVer': AssemblySemVer
      '{= step_name =}.AssemblySemVer': AssemblySemVer
      '{= step_name =}.GitVersion.AssemblySemVer': AssemblySemVer
      GitVersion.AssemblySemFileVer: AssemblySemFileVer
      GitVersion_AssemblySemFileVer: AssemblySemFileVer
      '{= prefix =}AssemblySemFileVer': AssemblySemFileVer
      '{= step_name =}.AssemblySemFileVer': AssemblySemFileVer
      '{= step_name =}.GitVersion.AssemblySemFileVer': AssemblySemFileVer
      GitVersion.FullSemVer: FullSemVer
      GitVersion_FullSemVer: FullSemVer
      '{= prefix =}FullSemVer': FullSemVer
      '{= step_name =}.FullSemVer': FullSemVer
      '{= step_name =}.GitVersion.FullSemVer': FullSemVer
      GitVersion.InformationalVersion: InformationalVersion
      GitVersion_InformationalVersion: InformationalVersion
      '{= prefix =}InformationalVersion': InformationalVersion
      '{= step_name =}.InformationalVersion': InformationalVersion
      '{= step_name =}.GitVersion.InformationalVersion': InformationalVersion
      GitVersion.BranchName: BranchName
      GitVersion_BranchName: BranchName
      '{= prefix =}BranchName': BranchName
      '{= step_name =}.BranchName': BranchName
      '{= step_name =}.GitVersion.BranchName': BranchName
      GitVersion.EscapedBranchName: EscapedBranchName
      GitVersion_EscapedBranchName: EscapedBranchName
      '{= prefix =}EscapedBranchName': EscapedBranchName
      '{= step_name =}.EscapedBranchName': EscapedBranchName
      '{= step_name =}.GitVersion.EscapedBranchName': EscapedBranchName
      GitVersion.Sha: Sha
      GitVersion_Sha: Sha
      '{= prefix =}Sha': Sha
      '{= step_name =}.Sha': Sha
      '{= step_name =}.GitVersion.Sha': Sha
      GitVersion.ShortSha: ShortSha
      GitVersion_ShortSha: ShortSha
      '{= prefix =}ShortSha': ShortSha
      '{= step_name =}.ShortSha': ShortSha
      '{= step_name =}.GitVersion.ShortSha': ShortSha
      GitVersion.NuGetVersion: NuGetVersion
      GitVersion_NuGetVersion: NuGetVersion
      '{= prefix =}NuGetVersion': NuGetVersion
      '{= step_name =}.NuGetVersion': NuGetVersion
      '{= step_name =}.GitVersion.NuGetVersion': NuGetVersion
      GitVersion.NuGetVersionV2: NuGetVersionV2
      GitVersion_NuGetVersionV2: NuGetVersionV2
      '{= prefix =}NuGetVersionV2': NuGetVersionV2
      '{= step_name =}.NuGetVersionV2': NuGetVersionV2
      '{= step_name =}.GitVersion.NuGetVersionV2': NuGetVersionV2
      GitVersion.NuGetPreReleaseTag: NuGetPreReleaseTag
      GitVersion_NuGetPreReleaseTag: NuGetPreReleaseTag
      '{= prefix =}NuGetPreReleaseTag': NuGetPreReleaseTag
      '{= step_name =}.NuGetPreReleaseTag': NuGetPreReleaseTag
      '{= step_name =}.GitVersion.NuGetPreReleaseTag': NuGetPreReleaseTag
      GitVersion.NuGetPreReleaseTagV2: NuGetPreReleaseTagV2
      GitVersion_NuGetPreReleaseTagV2: NuGetPreReleaseTagV2
      '{= prefix =}NuGetPreReleaseTagV2': NuGetPreReleaseTagV2
      '{= step_name =}.NuGetPreReleaseTagV2': NuGetPreReleaseTagV2
      '{= step_name =}.GitVersion.NuGetPreReleaseTagV2': NuGetPreReleaseTagV2
      GitVersion.VersionSourceSha: VersionSourceSha
      GitVersion_VersionSourceSha: VersionSourceSha
      '{= prefix =}VersionSourceSha': VersionSourceSha
      '{= step_name =}.VersionSourceSha': VersionSourceSha
      '{= step_name =}.GitVersion.VersionSourceSha': VersionSourceSha
      GitVersion.VersionSourceSemVer: VersionSourceSemVer
      GitVersion_VersionSourceSemVer: VersionSourceSemVer
      '{= prefix =}VersionSourceSemVer': VersionSourceSemVer
      '{= step_name =}.VersionSourceSemVer': VersionSourceSemVer
      '{= step_name =}.GitVersion.VersionSourceSemVer': VersionSourceSemVer
      GitVersion.VersionSourceDistance: VersionSourceDistance
      GitVersion_VersionSourceDistance: VersionSourceDistance
      '{= prefix =}VersionSourceDistance': VersionSourceDistance
      '{= step_name =}.VersionSourceDistance': VersionSourceDistance
      '{= step_name =}.GitVersion.VersionSourceDistance': VersionSourceDistance
      GitVersion.CommitsSinceVersionSource: CommitsSinceVersionSource
      GitVersion_CommitsSinceVersionSource: CommitsSinceVersionSource
      '{= prefix =}CommitsSinceVersionSource': CommitsSinceVersionSource
      '{= step_name =}.CommitsSinceVersionSource': CommitsSinceVersionSource
      '{= step_name =}.GitVersion.CommitsSinceVersionSource': CommitsSinceVersionSource
      GitVersion.CommitsSinceVersionSourcePadded: CommitsSinceVersionSourcePadded
      GitVersion_CommitsSinceVersionSourcePadded: CommitsSinceVersionSourcePadded
      '{= prefix =}CommitsSinceVersionSourcePadded': CommitsSinceVersionSourcePadded
      '{= step_name =}.CommitsSinceVersionSourcePadded': CommitsSinceVersionSourcePadded
      '{= step_name =}.GitVersion.CommitsSinceVersionSourcePadded': CommitsSinceVersionSourcePadded
      GitVersion.UncommittedChanges: UncommittedChanges
      GitVersion_UncommittedChanges: UncommittedChanges
      '{= prefix =}UncommittedChanges': UncommittedChanges
      '{= step_name =}.UncommittedChanges': UncommittedChanges
      '{= step_name =}.GitVersion.UncommittedChanges': UncommittedChanges
      GitVersion.CommitDate: CommitDate
      GitVersion_CommitDate: CommitDate
      '{= prefix =}CommitDate': CommitDate
      '{= step_name =}.CommitDate': CommitDate
      '{= step_name =}.GitVersion.CommitDate': CommitDate
