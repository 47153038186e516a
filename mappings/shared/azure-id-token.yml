about: Gets the token that Azure takes as a federated credential, as `steps.azure-token.outputs.result`.
inputs:
  wanted: {type: bool, default: true}
variants:
  - when: {wanted: true}
    permissions: {id-token: write}
    steps:
      - name: Get a federated token for Azure
        id: azure-token
        uses: actions/github-script
        with:
          script: return core.getIDToken('api://AzureADTokenExchange')
          result-encoding: string
  - steps: []
