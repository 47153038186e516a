about: Signs in to Azure by OIDC, in place of an Azure Resource Manager service connection.
inputs:
  connection: {type: connection}
  powershell: {type: bool, default: false}
  no-subscription: {type: bool, default: false}
variants:
  - when: {connection: '*'}
    permissions: {id-token: write}
    steps:
      - name: Sign in to Azure
        uses: azure/login
        with:
          client-id: ${{ vars.{= connection =}_CLIENT_ID }}
          tenant-id: ${{ vars.{= connection =}_TENANT_ID }}
          subscription-id: '{% if not no_subscription %}${{ vars.{= connection =}_SUBSCRIPTION_ID }}{% endif %}'
          allow-no-subscriptions: '{% if no_subscription %}true{% endif %}'
          enable-AzPSSession: '{% if powershell %}true{% endif %}'
  - todo: The task names no Azure service connection to sign in with. If a parameter gives it, set that with `--param`.
