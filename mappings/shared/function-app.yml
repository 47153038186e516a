about: Deploys a package or a container image to a function app.
inputs:
  app: {}
  slot: {}
  package: {}
  image: {}
  container-command: {}
variants:
  - when: {image: ''}
    steps:
      - uses: azure/functions-action
        with:
          app-name: '{= app =}'
          slot-name: '{% if slot != "production" %}{= slot =}{% endif %}'
          package: '{= package | action_path =}'
        sets:
          AppServiceApplicationUrl: app-url
          '{= step_name =}.AppServiceApplicationUrl': app-url
  - steps:
      - uses: azure/functions-container-action
        with:
          app-name: '{= app =}'
          slot-name: '{% if slot != "production" %}{= slot =}{% endif %}'
          image: '{= image =}'
          container-command: '{= container_command =}'
        sets:
          AppServiceApplicationUrl: app-url
          '{= step_name =}.AppServiceApplicationUrl': app-url
