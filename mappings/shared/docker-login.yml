about: Signs in to the registry of a Docker Registry service connection.
inputs:
  connection: {type: connection}
variants:
  - setup: '{= connection =}_REGISTRY is the host name of the registry alone, such as acme.azurecr.io, or docker.io for Docker Hub.'
    steps:
      - name: Sign in to the container registry
        uses: docker/login-action
        with:
          registry: ${{ vars.{= connection =}_REGISTRY }}
          username: ${{ secrets.{= connection =}_USERNAME }}
          password: ${{ secrets.{= connection =}_PASSWORD }}
