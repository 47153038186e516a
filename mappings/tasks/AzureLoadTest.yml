task: AzureLoadTest
versions: [1]
about: Runs a test on Azure Load Testing, with azure/load-testing.
inputs:
  azureSubscription: {type: connection, aliases: [connectedServiceNameARM]}
  loadTestConfigFile: {type: path}
  resourceGroup: {}
  loadTestResource: {}
  loadTestRunName: {}
  loadTestRunDescription: {}
  secrets: {}
  env: {}
  overrideParameters: {}
  outputVariableName: {type: known, default: ALTOutputVar}
  waitForCompletion: {default: 'true'}
steps:
  - include: azure-login
    with: {connection: '{= azureSubscription =}'}
  - uses: azure/load-testing
    with:
      loadTestConfigFile: '{= loadTestConfigFile | action_path =}'
      loadTestResource: '{= loadTestResource =}'
      resourceGroup: '{= resourceGroup =}'
      loadTestRunName: '{= loadTestRunName =}'
      loadTestRunDescription: '{= loadTestRunDescription =}'
      secrets: '{= secrets =}'
      env: '{= env =}'
      overrideParameters: '{= overrideParameters =}'
      waitForCompletion: '{% if waitForCompletion | lower != "true" %}{= waitForCompletion | lower =}{% endif %}'
    sets:
      '{= outputVariableName =}.testRunId': ALTOutputVar.testRunId
      '{= step_name =}.{= outputVariableName =}.testRunId': ALTOutputVar.testRunId
