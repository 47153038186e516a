# The major version of each action that a mapping or the translator emits.
actions/cache: v5
actions/checkout: v7
actions/download-artifact: v8
actions/upload-artifact: v7
azure/login: v3
docker/login-action: v4
actions/setup-python: v7
actions/github-script: v8
aws-actions/configure-aws-credentials: v6
azure/container-apps-deploy-action: v2
azure/functions-action: v1
azure/functions-container-action: v1
azure/load-testing: v1
azure/sql-action: v2.3
azure/static-web-apps-deploy: v1
azure/webapps-deploy: v3
microsoft/powerplatform-actions: v1
