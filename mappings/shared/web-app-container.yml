about: Points a web app at a container image.
inputs:
  app: {}
  group: {}
  slot: {}
  images: {}
  compose-file: {}
  startup-command: {}
  site-containers: {}
steps:
  - uses: azure/webapps-deploy
    with:
      app-name: '{= app =}'
      resource-group-name: '{= group =}'
      slot-name: '{% if slot != "production" %}{= slot =}{% endif %}'
      images: '{= images =}'
      configuration-file: '{% if compose_file and compose_file != "." %}{= compose_file | action_path =}{% endif %}'
      startup-command: '{= startup_command =}'
      sitecontainers-config: '{= site_containers =}'
    sets:
      AppServiceApplicationUrl: webapp-url
      '{= step_name =}.AppServiceApplicationUrl': webapp-url
