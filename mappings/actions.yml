# The major version of each action that a mapping or the translator emits.
actions/cache: v5
actions/checkout: v7
actions/download-artifact: v8
actions/upload-artifact: v7
azure/login: v3
docker/login-action: v4
actions/setup-python: v7
actions/github-script: v8
