about: Runs one of the helper's SSH tools with the details of an SSH service connection.
inputs:
  connection: {type: connection}
  # Shell text, quoted already.
  command: {}
variants:
  - when: {connection: '*'}
    setup: >-
      The SSH connection needs {= connection =}_PRIVATE_KEY or {= connection =}_PASSWORD (with a key, its passphrase).
      The port is 22 unless set. Without {= connection =}_KNOWN_HOSTS, any host key is accepted, as in Azure.
    steps:
      - run: '{= command =}'
        env:
          SSH_HOST: ${{ vars.{= connection =}_HOST }}
          SSH_PORT: ${{ vars.{= connection =}_PORT }}
          SSH_USERNAME: ${{ vars.{= connection =}_USERNAME }}
          SSH_KNOWN_HOSTS: ${{ vars.{= connection =}_KNOWN_HOSTS }}
          SSH_PRIVATE_KEY: ${{ secrets.{= connection =}_PRIVATE_KEY }}
          SSH_PASSWORD: ${{ secrets.{= connection =}_PASSWORD }}
  - todo: The task names no SSH service connection.
