task: PowerPlatformSetConnectionVariables
versions: [0, 2]
about: Puts the address and credentials of a Power Platform connection in variables.
inputs:
  authenticationType: {options: [PowerPlatformEnvironment, PowerPlatformSPN], default: PowerPlatformEnvironment}
  PowerPlatformEnvironment: {type: connection}
  PowerPlatformSPN: {type: connection}
  Environment: {}
  ApplicationId: {}
  RedirectUri: {}
variants:
  - when: {authenticationType: PowerPlatformSPN}
    steps:
      - env:
          URL: '{% if Environment %}{= Environment =}{% else %}${{ env.BUILDTOOLS_ENVIRONMENTURL || vars.{= PowerPlatformSPN =}_URL }}{% endif %}'
          CLIENT_ID: ${{ vars.{= PowerPlatformSPN =}_CLIENT_ID }}
          CLIENT_SECRET: ${{ secrets.{= PowerPlatformSPN =}_CLIENT_SECRET }}
          TENANT_ID: ${{ vars.{= PowerPlatformSPN =}_TENANT_ID }}
        run: |
          echo "##vso[task.setvariable variable=BuildTools.EnvironmentUrl]$URL"
          echo "##vso[task.setvariable variable=BuildTools.ApplicationId;issecret=true{% if step_name %};isoutput=true{% endif %}]$CLIENT_ID"
          echo "##vso[task.setvariable variable=BuildTools.ClientSecret;issecret=true{% if step_name %};isoutput=true{% endif %}]$CLIENT_SECRET"
          echo "##vso[task.setvariable variable=BuildTools.TenantId;issecret=true{% if step_name %};isoutput=true{% endif %}]$TENANT_ID"
          echo "##vso[task.setvariable variable=BuildTools.DataverseConnectionString;issecret=true{% if step_name %};isoutput=true{% endif %}]AuthType=ClientSecret;url=$URL;ClientId=$CLIENT_ID;ClientSecret=$CLIENT_SECRET"
  - when: {authenticationType: PowerPlatformEnvironment}
    steps:
      - env:
          URL: '{% if Environment %}{= Environment =}{% else %}${{ env.BUILDTOOLS_ENVIRONMENTURL || vars.{= PowerPlatformEnvironment =}_URL }}{% endif %}'
          ACCOUNT: ${{ vars.{= PowerPlatformEnvironment =}_USERNAME }}
          PASSWORD: ${{ secrets.{= PowerPlatformEnvironment =}_PASSWORD }}
          CLIENT_ID: '{= ApplicationId =}'
          REDIRECT_URI: '{= RedirectUri =}'
        run: |
          echo "##vso[task.setvariable variable=BuildTools.EnvironmentUrl]$URL"
          echo "##vso[task.setvariable variable=BuildTools.UserName;issecret=true{% if step_name %};isoutput=true{% endif %}]$ACCOUNT"
          echo "##vso[task.setvariable variable=BuildTools.Password;issecret=true{% if step_name %};isoutput=true{% endif %}]$PASSWORD"
          echo "##vso[task.setvariable variable=BuildTools.DataverseConnectionString;issecret=true{% if step_name %};isoutput=true{% endif %}]AuthType=OAuth;url=$URL;UserName=$ACCOUNT;Password=$PASSWORD;AppId=$CLIENT_ID;RedirectUri=$REDIRECT_URI"
