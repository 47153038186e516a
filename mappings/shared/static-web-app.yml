about: Runs azure/static-web-apps-deploy on the folders below a root.
inputs:
  # Empty, or a folder and a slash.
  root: {}
  token: {}
  app_location: {}
  api_location: {}
  routes_location: {}
  config_file_location: {}
  data_api_location: {}
  output_location: {}
  app_build_command: {}
  api_build_command: {}
  skip_app_build: {}
  skip_api_build: {}
  is_static_export: {}
  deployment_environment: {}
  production_branch: {}
steps:
  - uses: azure/static-web-apps-deploy
    with:
      action: upload
      azure_static_web_apps_api_token: '{= token =}'
      app_location: '{= ((root ~ app_location | trim_start(pat="/")) or ".") | action_path =}'
      api_location: '{% if api_location %}{= ((root ~ api_location | trim_start(pat="/")) or ".") | action_path =}{% endif %}'
      routes_location: '{% if routes_location %}{= ((root ~ routes_location | trim_start(pat="/")) or ".") | action_path =}{% endif %}'
      config_file_location: '{% if config_file_location %}{= ((root ~ config_file_location | trim_start(pat="/")) or ".") | action_path =}{% endif %}'
      data_api_location: '{% if data_api_location %}{= ((root ~ data_api_location | trim_start(pat="/")) or ".") | action_path =}{% endif %}'
      output_location: '{= output_location =}'
      app_build_command: '{= app_build_command =}'
      api_build_command: '{= api_build_command =}'
      skip_app_build: '{= skip_app_build | lower =}'
      skip_api_build: '{= skip_api_build | lower =}'
      is_static_export: '{= is_static_export | lower =}'
      deployment_environment: '{= deployment_environment =}'
      production_branch: '{= production_branch =}'
    sets:
      AZURESTATICWEBAPP_STATIC_WEB_APP_URL: static_web_app_url
