about: Signs in to a registry named either by a Docker Registry connection or by an Azure subscription, if there is one.
inputs:
  type: {options: [Azure Container Registry, Container Registry]}
  connection: {type: connection}
  subscription: {type: connection}
  server: {}
variants:
  - when: {type: Container Registry, connection: '*'}
    steps:
      - include: docker-login
        with: {connection: '{= connection =}'}
  - when: {type: Azure Container Registry, subscription: '*', server: '*'}
    steps:
      - include: azure-login
        with: {connection: '{= subscription =}'}
      - name: Sign in to the container registry
        run: az acr login --name {= server | quote =}
  - steps: []
