task: VSTest
aliases: [EF087383-EE5E-42C7-9A53-AB56C98420F9]
versions: [2, 3]
about: Runs the tests in the matching assemblies with vstest.console.
inputs:
  ConnectedServiceName:
    type: connection
    aliases: [azureSubscription]
    differs: The job signs in with the Azure CLI. Code that uses AzurePipelinesCredential must use AzureCliCredential.
  testSelector: {options: [testAssemblies, testPlan, testRun], default: testAssemblies}
  testAssemblyVer2: {type: glob, default: "**/bin/**/*test.dll\n**/bin/**/*tests.dll"}
  testPlan: &plans {ignored: 'It only applies to tests from Azure Test Plans, which are reported.'}
  testSuite: *plans
  testConfiguration: *plans
  tcmTestRun: *plans
  searchFolder: {type: path, default: .}
  resultsFolder: {type: path, default: $(Agent.TempDirectory)/TestResults}
  testFiltercriteria: {}
  runOnlyImpactedTests: {type: bool, default: false, differs: 'All tests run, as Actions has no test impact analysis.'}
  runAllTestsAfterXBuilds: {ignored: All tests run every time.}
  uiTests: {ignored: It only adds a warning.}
  vstestLocationMethod: {options: [version, location], default: version}
  vsTestVersion: {type: known, default: latest}
  vstestLocation: {type: path}
  runSettingsFile: {type: path}
  overrideTestrunParameters: {}
  pathtoCustomTestAdapters: {type: path}
  runInParallel: {type: bool, default: false}
  runTestsInIsolation: {type: bool, default: false}
  codeCoverageEnabled: {type: bool, default: false}
  otherConsoleOptions: {type: args}
  distributionBatchType: &batches {ignored: 'It only applies in a parallel job, which is reported.'}
  batchingBasedOnAgentsOption: *batches
  customBatchSizeValue: *batches
  batchingBasedOnExecutionTimeOption: *batches
  customRunTimePerBatchValue: *batches
  dontDistribute: {type: bool, default: false}
  testRunTitle: {}
  platform: &label {ignored: It only labels the results in Azure.}
  configuration: *label
  customLoggerConfig: {}
  publishRunAttachments: {ignored: Attachments stay in the results folder.}
  donotPublishTestResults: {type: bool, default: false}
  failOnMinTestsNotRun: {type: bool, default: false}
  minimumExpectedTests: {default: '1'}
  diagnosticsEnabled: {type: bool, default: false}
  collectDumpOn: {default: onAbortOnly, differs: No process dump is collected.}
  rerunFailedTests: {type: bool, default: false, differs: 'Failed tests are not run again, so a flaky test fails the step.'}
  rerunType: &reruns {ignored: It only applies with rerunFailedTests.}
  rerunFailedThreshold: *reruns
  rerunFailedTestCasesMaxLimit: *reruns
  rerunMaxAttempts: *reruns
facts:
  in_parallel_job: {parallel: true}
variants:
  - when: {testSelector: testAssemblies}
    steps:
      - include: azure-login
        when: {ConnectedServiceName: '*'}
        with: {connection: '{= ConnectedServiceName =}'}
      - run: |
          ado2gha-tool vstest
          {%- if searchFolder not in ['', '.'] %} --in {= searchFolder | quote =}{% endif %} --results {= resultsFolder | quote =}
          {%- if vstestLocationMethod == 'location' %} --console {= vstestLocation | quote =}
          {%- elif vsTestVersion == 'toolsInstaller' %} --console "$VSTESTTOOLSINSTALLERINSTALLEDTOOLLOCATION"{% endif %}
          {%- if failOnMinTestsNotRun %} --minimum {= minimumExpectedTests | quote =}{% endif %} {= testAssemblyVer2 | lines | quote =} --
          {%- if testFiltercriteria %} --TestCaseFilter:{= testFiltercriteria | quote =}{% endif %}
          {%- if runSettingsFile not in ['', '.'] %} --Settings:{= runSettingsFile | quote =}{% endif %}
          {%- if pathtoCustomTestAdapters %} --TestAdapterPath:{= pathtoCustomTestAdapters | quote =}{% endif %}
          {%- if runInParallel %} --Parallel{% endif %}
          {%- if runTestsInIsolation %} --InIsolation{% endif %}
          {%- if codeCoverageEnabled %} --EnableCodeCoverage{% endif %}
          {%- if diagnosticsEnabled %} --Diag:{= resultsFolder | quote =}/diagnostics.log{% endif %} --logger:trx
          {%- if customLoggerConfig %} --logger:{= customLoggerConfig | quote =}{% endif %}
          {%- if otherConsoleOptions %} {= otherConsoleOptions | args =}{% endif %}
        env:
          TEST_RUN_PARAMETERS: '{= overrideTestrunParameters =}'
      - include: test-results
        when: {donotPublishTestResults: false}
        timing: finally
        with: {files: '**/*.trx', folder: '{= resultsFolder =}', title: '{= testRunTitle =}'}
    note:
      - >-
        {% if vstestLocationMethod == 'version' and vsTestVersion not in ['latest', 'toolsInstaller'] %}The newest
        Visual Studio on the runner is used.{% endif %}
      - >-
        {% if in_parallel_job and not dontDistribute %}Azure shares the tests among the parallel jobs; here each job
        runs them all. Give each job its own assemblies or filter.{% endif %}
  - todo: These tests are chosen by Azure Test Plans. Select them by assembly and filter instead.
