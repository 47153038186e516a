task: SonarQubePublish
aliases: [SonarCloudPublish, 291ed61f-1ee4-45d3-b1b0-bf822d9095ef, 38b27399-a642-40af-bb7d-9971f69712e8]
versions: [1, 2, 3, 4, 5, 6, 7, 8]
about: Writes the status of Sonar's quality gate to the run's summary.
inputs:
  pollingTimeoutSec: {default: '300'}
steps:
  - include: sonar-quality-gate
    with: {seconds: '{= pollingTimeoutSec =}'}
