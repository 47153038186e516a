task: InstallSSHKey
aliases: [5c9af2eb-5fc5-42dc-9b91-dc234a8c4400]
versions: [0]
about: Adds a private key to ssh-agent, and a host to known_hosts.
inputs:
  hostName: {aliases: [knownHostsEntry]}
  sshPublicKey: {ignored: The task only uses it to see whether the agent has the key already.}
  sshPassphrase: {}
  sshKeySecureFile: {type: known}
  addEntryToConfig: {type: bool, default: false}
  configHostAlias: {}
  configHostname: {}
  configUser: {}
  configPort: {}
note: >-
  The key is installed here, not before the checkout; submodules that need it take it from the checkout's `ssh-key`.
  On a self-hosted runner, the entries in ~/.ssh outlive the job.
steps:
  - include: secure-file
    name: Write the SSH key
    with: {name: '{= sshKeySecureFile =}'}
  - run: |
      key="$RUNNER_TEMP"/{= sshKeySecureFile | quote =}
      chmod 600 "$key"
      {% if sshPassphrase %}ssh-keygen -q -p -P "$PASSPHRASE" -N '' -f "$key"{% endif %}
      if [ -z "$SSH_AGENT_PID" ]; then
        eval "$(ssh-agent -s)"
        printf '%s\n' "SSH_AUTH_SOCK=$SSH_AUTH_SOCK" "SSH_AGENT_PID=$SSH_AGENT_PID" >> "$GITHUB_ENV"
      fi
      ssh-add "$key"
      mkdir -p ~/.ssh
      printf '\n%s\n' "$KNOWN_HOSTS" >> ~/.ssh/known_hosts
      {% if addEntryToConfig %}
      printf '\n%s %s\n' Host {= configHostAlias | quote =} HostName {= configHostname | quote =} {% if configUser %}User {= configUser | quote =}{% endif %} {% if configPort %}Port {= configPort | quote =}{% endif %} IdentityFile "\"$key\"" >> ~/.ssh/config
      {% endif %}
    env:
      KNOWN_HOSTS: '{= hostName =}'
      PASSPHRASE: '{= sshPassphrase =}'
