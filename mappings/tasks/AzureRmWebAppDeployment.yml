task: AzureRmWebAppDeployment
aliases: [497D490F-EEA7-4F2B-AB94-48D9C1ACDCB1]
versions: [4, 5]
about: Deploys a package or a container image to App Service, with the action for that kind of app.
inputs:
  ConnectionType: {options: [AzureRM, PublishProfile], default: AzureRM}
  ConnectedServiceName: {type: connection, aliases: [azureSubscription]}
  PublishProfilePath: {ignored: It belongs to the PublishProfile connection type.}
  PublishProfilePassword: {ignored: It belongs to the PublishProfile connection type.}
  WebAppKind:
    aliases: [appType]
    options: [webApp, webAppLinux, webAppContainer, webAppHyperVContainer, functionApp, functionAppLinux, functionAppContainer, apiApp, mobileApp]
    default: webApp
  WebAppName: {}
  DeployToSlotOrASEFlag: {type: bool, default: false, aliases: [deployToSlotOrASE]}
  ResourceGroupName: {}
  SlotName: {default: production}
  DockerNamespace: {}
  DockerRepository: {}
  DockerImageTag: {}
  VirtualApplication: {}
  Package: {type: glob, default: '**/*.zip', aliases: [packageForLinux]}
  RuntimeStack: {}
  RuntimeStackFunction: {differs: The function app keeps the runtime stack that it has.}
  StartupCommand: {}
  ScriptType: {unsupported: The actions run no script on the app after a deployment.}
  InlineScript: {ignored: It belongs to ScriptType.}
  ScriptPath: {ignored: It belongs to ScriptType.}
  WebConfigParameters: {unsupported: No web.config is generated. Put one in the package.}
  AppSettings: {type: known}
  ConfigurationSettings: {type: known}
  UseWebDeploy: {type: bool, default: false, aliases: [enableCustomDeployment]}
  DeploymentType: {type: known, default: webDeploy}
  TakeAppOfflineFlag: {ignored: App Service restarts the app around a deployment.}
  SetParametersFile: {type: path}
  RemoveAdditionalFilesFlag: {type: bool, default: false}
  ExcludeFilesFromAppDataFlag: {type: bool, default: true}
  AdditionalArguments: {type: known, default: '-retryAttempts:6 -retryInterval:10000'}
  RenameFilesFlag: {ignored: It only lets Web Deploy replace locked files.}
  XmlTransformation: {type: bool, default: false, aliases: [enableXmlTransform]}
  XmlVariableSubstitution: {type: bool, default: false, aliases: [enableXmlVariableSubstitution]}
  JSONFiles: {type: glob}
  DeploymentTypeLinux: {ignored: The action always uses One Deploy.}
  CleanDeploymentFlag: {type: bool, default: true}
variants:
  - when: {ConnectionType: PublishProfile}
    todo: A .pubxml profile needs Web Deploy. Give azure/webapps-deploy the app's own publish profile as a secret instead.
    steps: []
  - when: {WebAppKind: [webAppContainer, webAppHyperVContainer]}
    steps:
      - &login
        include: azure-login
        with: {connection: '{= ConnectedServiceName =}'}
      - include: web-app-container
        with:
          app: '{= WebAppName =}'
          group: &group '{% if DeployToSlotOrASEFlag %}{= ResourceGroupName =}{% endif %}'
          slot: &slot '{% if DeployToSlotOrASEFlag %}{= SlotName =}{% endif %}'
          images: &image '{= DockerNamespace | lower =}/{= DockerRepository | lower =}{% if DockerImageTag %}:{= DockerImageTag =}{% endif %}'
          startup-command: '{= StartupCommand =}'
      - &settings
        include: app-service-settings
        with:
          kind: '{= "functionapp" if "function" in WebAppKind else "webapp" =}'
          app: '{= WebAppName =}'
          group: *group
          slot: *slot
          stack: '{% if WebAppKind == "webAppLinux" %}{= RuntimeStack =}{% endif %}'
          settings: '{= AppSettings =}'
          configuration: '{= ConfigurationSettings =}'
  - when: {WebAppKind: functionAppContainer}
    steps:
      - *login
      - include: function-app
        with: {app: '{= WebAppName =}', slot: *slot, image: *image, container-command: '{= StartupCommand =}'}
      - *settings
  - when: {WebAppKind: [functionApp, functionAppLinux]}
    note:
      - '{% if WebAppKind == "functionApp" and UseWebDeploy and DeploymentType != "runFromZip" %}The action sets WEBSITE_RUN_FROM_PACKAGE, so the app runs from the package, read-only.{% endif %}'
      - '{% if WebAppKind == "functionAppLinux" and StartupCommand %}The function app keeps the startup command that it has.{% endif %}'
    steps:
      - *login
      - &transform
        include: transformed-package
        when: {WebAppKind: [webApp, functionApp, apiApp, mobileApp]}
        with: {package: '{= Package =}', xdt: '{= XmlTransformation =}', xml: '{= XmlVariableSubstitution =}', json: '{= JSONFiles =}'}
      - include: function-app
        with:
          app: '{= WebAppName =}'
          slot: *slot
          package: &package >-
            {% if "Linux" not in WebAppKind and (XmlTransformation or XmlVariableSubstitution or JSONFiles) -%}
            $(Agent.TempDirectory)/${{ steps.package.outputs.name }}{% else %}{= Package =}{% endif %}
      - *settings
  - when: {WebAppKind: webAppLinux}
    steps:
      - *login
      - include: web-app-package
        with:
          app: '{= WebAppName =}'
          group: *group
          slot: *slot
          package: '{= Package =}'
          clean: '{% if version == 5 and not CleanDeploymentFlag %}false{% endif %}'
          startup-command: '{= StartupCommand =}'
      - *settings
  - todo: >-
      {% if UseWebDeploy and DeploymentType == "webDeploy" %}
      {% if SetParametersFile not in ["", "."] %}SetParametersFile needs Web Deploy, which the action does not use.{% endif %}
      {% if [word for word in AdditionalArguments | split(pat=" ") if word and word is not starting_with(pat="-retry")] -%}
      AdditionalArguments are for Web Deploy, which the action does not use.{% endif %}{% endif %}
    note:
      - '{% if os == "windows" %}The action takes a folder or a plain zip of the site, and fails on a Web Deploy package made by MSBuild.{% endif %}'
      - >-
        {% if UseWebDeploy and DeploymentType == "webDeploy" and RemoveAdditionalFilesFlag and ExcludeFilesFromAppDataFlag -%}
        Files that are not in the package stay on the app, because cleaning it would empty App_Data too.{% endif %}
      - '{% if UseWebDeploy and DeploymentType is open %}The app runs from the package or extracts it as its settings say, whatever DeploymentType is.{% endif %}'
    steps:
      - *login
      - *transform
      - when: {VirtualApplication: '*'}
        name: Find the virtual application
        id: virtual-application
        run: |
          group=$(az resource list --name {= WebAppName | quote =} --resource-type Microsoft.Web/sites --query '[0].resourceGroup' --output tsv)
          folder=$(az webapp config show --name {= WebAppName | quote =} --resource-group "$group"
          {%- if DeployToSlotOrASEFlag and SlotName != "production" %} --slot {= SlotName | quote =}{% endif %} --output json |
            jq -er --arg path {= VirtualApplication | trim_start(pat="/") | quote =} '.virtualApplications[]
              | select(.virtualPath | ascii_downcase == "/" + ($path | ltrimstr("/") | ascii_downcase)).physicalPath')
          echo "path=/home/${folder//\\//}" >> "$GITHUB_OUTPUT"
      - include: web-app-package
        with:
          app: '{= WebAppName =}'
          group: *group
          slot: *slot
          package: *package
          # Unasked, the task mounts the package.
          method: >-
            {% if VirtualApplication or (UseWebDeploy and DeploymentType in ["webDeploy", "zipDeploy"]) %}extract
            {%- elif not UseWebDeploy or DeploymentType == "runFromZip" %}mount{% endif %}
          target-path: '{% if VirtualApplication %}${{ steps.virtual-application.outputs.path }}{% endif %}'
          clean: >-
            {% if UseWebDeploy and DeploymentType == "webDeploy" %}{= RemoveAdditionalFilesFlag and not ExcludeFilesFromAppDataFlag =}
            {%- elif VirtualApplication %}false{% endif %}
      - *settings
---
task: AzureRmWebAppDeployment
aliases: [497D490F-EEA7-4F2B-AB94-48D9C1ACDCB1]
versions: [3]
about: Deploys a package or a container image to App Service, with the action for that kind of app.
inputs:
  ConnectedServiceName: {type: connection, aliases: [azureSubscription]}
  WebAppKind: {aliases: [appType], options: [app, applinux, linux, functionapp, api, mobileapp], default: app}
  WebAppName: {}
  DeployToSlotFlag: {type: bool, default: false}
  ResourceGroupName: {}
  SlotName: {}
  ImageSource: {options: [Registry, Builtin], default: Registry}
  AzureContainerRegistry: &hidden {ignored: It belongs to an image source that the task no longer offers.}
  AzureContainerRegistryLoginServer: *hidden
  AzureContainerRegistryImage: *hidden
  AzureContainerRegistryTag: *hidden
  DockerRepositoryAccess: *hidden
  RegistryConnectedServiceName: {aliases: [dockerRegistryConnection], differs: The app keeps the registry credentials that it has.}
  PrivateRegistryImage: *hidden
  PrivateRegistryTag: *hidden
  DockerNamespace: {}
  DockerRepository: {}
  DockerImageTag: {}
  VirtualApplication: {unsupported: 'Set the target-path of azure/webapps-deploy to the folder of the virtual application.'}
  Package: {type: glob, default: '**/*.zip'}
  BuiltinLinuxPackage: {type: glob, default: '**/*.zip', aliases: [packageForLinux]}
  RuntimeStack: {}
  StartupCommand: {}
  WebAppUri: {unsupported: Read the address from the webapp-url output of azure/webapps-deploy.}
  ScriptType: {unsupported: The actions run no script on the app after a deployment.}
  InlineScript: {ignored: It belongs to ScriptType.}
  ScriptPath: {ignored: It belongs to ScriptType.}
  GenerateWebConfig: {type: bool, default: false, unsupported: No web.config is generated. Put one in the package.}
  WebConfigParameters: {ignored: It belongs to GenerateWebConfig.}
  AppSettings: {type: known}
  ConfigurationSettings: {type: known}
  TakeAppOfflineFlag: {ignored: App Service restarts the app around a deployment.}
  UseWebDeploy: {type: bool, default: false}
  SetParametersFile: {unsupported: 'It needs Web Deploy, which the action does not use.'}
  RemoveAdditionalFilesFlag: {type: bool, default: false}
  ExcludeFilesFromAppDataFlag: {type: bool, default: false, differs: 'Nothing is removed from the app, and App_Data in the package is deployed.'}
  AdditionalArguments: {unsupported: 'They are for Web Deploy, which the action does not use.'}
  RenameFilesFlag: {ignored: It only lets Web Deploy replace locked files.}
  XmlTransformation: {type: bool, default: false, aliases: [enableXmlTransform]}
  XmlVariableSubstitution: {type: bool, default: false, aliases: [enableXmlVariableSubstitution]}
  JSONFiles: {type: glob}
variants:
  - when: {WebAppKind: [applinux, linux], ImageSource: Registry}
    steps:
      - &login
        include: azure-login
        with: {connection: '{= ConnectedServiceName =}'}
      - include: web-app-container
        with:
          app: '{= WebAppName =}'
          group: &group '{% if DeployToSlotFlag %}{= ResourceGroupName =}{% endif %}'
          slot: &slot '{% if DeployToSlotFlag %}{= SlotName =}{% endif %}'
          images: '{= DockerNamespace | lower =}/{= DockerRepository | lower =}{% if DockerImageTag %}:{= DockerImageTag =}{% endif %}'
          startup-command: '{= StartupCommand =}'
      - &settings
        include: app-service-settings
        with:
          kind: '{= "functionapp" if WebAppKind == "functionapp" else "webapp" =}'
          app: '{= WebAppName =}'
          group: *group
          slot: *slot
          stack: '{% if "linux" in WebAppKind and ImageSource == "Builtin" %}{= RuntimeStack =}{% endif %}'
          settings: '{= AppSettings =}'
          configuration: '{= ConfigurationSettings =}'
  - when: {WebAppKind: functionapp}
    note: The action sets WEBSITE_RUN_FROM_PACKAGE, so the app runs from the package, read-only.
    steps:
      - *login
      - &transform
        include: transformed-package
        when: {WebAppKind: [app, functionapp, api, mobileapp]}
        with: {package: '{= Package =}', xdt: '{= XmlTransformation =}', xml: '{= XmlVariableSubstitution =}', json: '{= JSONFiles =}'}
      - include: function-app
        with:
          app: '{= WebAppName =}'
          slot: *slot
          package: &package >-
            {% if "linux" in WebAppKind %}{= BuiltinLinuxPackage =}
            {%- elif XmlTransformation or XmlVariableSubstitution or JSONFiles -%}
            $(Agent.TempDirectory)/${{ steps.package.outputs.name }}{% else %}{= Package =}{% endif %}
      - *settings
  - note: '{% if os == "windows" %}The action takes a folder or a plain zip of the site, and fails on a Web Deploy package made by MSBuild.{% endif %}'
    steps:
      - *login
      - *transform
      - include: web-app-package
        with:
          app: '{= WebAppName =}'
          group: *group
          slot: *slot
          package: *package
          clean: '{= UseWebDeploy and RemoveAdditionalFilesFlag and not ExcludeFilesFromAppDataFlag =}'
          startup-command: '{% if "linux" in WebAppKind %}{= StartupCommand =}{% endif %}'
      - *settings
