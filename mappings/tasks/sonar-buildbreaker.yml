task: sonar-buildbreaker
aliases: [sonarcloud-buildbreaker]
versions: [1, 2, 8]
about: Fails the job if Sonar's quality gate failed.
inputs:
  SonarQube: {aliases: [SonarCloud], ignored: The connection of the Prepare task is used.}
  organization: {ignored: The id of the analysis is enough to find it.}
steps:
  - include: sonar-quality-gate
    with: {enforce: 'true'}
