task: AdvancedSecurity-Codeql-Autobuild
versions: [1]
about: Builds the sources for CodeQL.
inputs: {}
steps:
  - uses: github/codeql-action/autobuild
