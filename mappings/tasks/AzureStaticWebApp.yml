task: AzureStaticWebApp
aliases: [18aad896-e191-4720-88d6-8ced4806941a]
versions: [0]
about: Builds and deploys a static web app, with azure/static-web-apps-deploy.
inputs:
  cwd: {type: path, default: ., aliases: [workingDirectory, rootDirectory]}
  app_location: {}
  app_build_command: {}
  output_location: {}
  api_location: {}
  api_build_command: {}
  routes_location: {}
  config_file_location: {}
  data_api_location: {}
  skip_app_build: {}
  skip_api_build: {}
  is_static_export: {}
  verbose: {ignored: It only adds to the log.}
  build_timeout_in_minutes: {differs: The build has the action's own time limit.}
  azure_static_web_apps_api_token: {}
  deployment_environment: {}
  production_branch: {}
  azure_access_token: {unsupported: Give the action the app's deployment token instead.}
  default_hostname: {ignored: It belongs to azure_access_token.}
note: '{% if not deployment_environment %}For a pull request, the action deploys to a preview environment of its own.{% endif %}'
steps:
  # The action runs in a container that sees only the workspace.
  - name: Copy the app into the workspace
    run: |
      {% if cwd is open or cwd[:1] == "/" or cwd[:2] == ".." -%}
      rm -rf .static-web-app && mkdir .static-web-app
      tar -C {= cwd | quote =} --exclude .static-web-app -cf - . | tar -C .static-web-app -xf -
      {% endif -%}
  - include: static-web-app
    with:
      root: '{% if cwd is open or cwd[:1] == "/" or cwd[:2] == ".." %}.static-web-app/{% elif cwd not in ["", "."] %}{= cwd =}/{% endif %}'
      # The task also takes the token from the step's environment.
      token: '{= azure_static_web_apps_api_token or "${{ env.azure_static_web_apps_api_token }}" =}'
      app_location: '{= app_location =}'
      api_location: '{= api_location =}'
      routes_location: '{= routes_location =}'
      config_file_location: '{= config_file_location =}'
      data_api_location: '{= data_api_location =}'
      output_location: '{= output_location =}'
      app_build_command: '{= app_build_command =}'
      api_build_command: '{= api_build_command =}'
      skip_app_build: '{= skip_app_build =}'
      skip_api_build: '{= skip_api_build =}'
      is_static_export: '{= is_static_export =}'
      deployment_environment: '{= deployment_environment =}'
      production_branch: '{= production_branch =}'
