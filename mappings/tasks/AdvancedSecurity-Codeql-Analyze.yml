task: AdvancedSecurity-Codeql-Analyze
versions: [1]
about: Runs CodeQL's queries and uploads the results to code scanning.
inputs:
  WaitForProcessing: {ignored: The action always waits.}
  WaitForProcessingInterval: {ignored: The action has its own interval.}
  WaitForProcessingTimeout: {ignored: The action has its own limit.}
variants:
  - permissions: {security-events: write, actions: read}
    steps:
      - uses: github/codeql-action/analyze
