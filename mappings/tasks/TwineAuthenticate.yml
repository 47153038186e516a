task: TwineAuthenticate
aliases: [e4d58330-c771-11e8-8f8f-81fbb42e2824]
versions: [0, 1]
about: Writes a .pypirc with the feeds' credentials, and sets PYPIRC_PATH.
inputs:
  artifactFeed: {aliases: [feedList, artifactFeeds]}
  pythonUploadServiceConnection: {type: connection, aliases: [externalSources, externalFeeds]}
  publishPackageMetadata: {ignored: It only links the package to the run in Azure.}
  workloadIdentityServiceConnection: {aliases: [azureDevOpsServiceConnection], unsupported: 'Name the feed in artifactFeed, which uses an access token.'}
  feedUrl: {ignored: It only applies with workloadIdentityServiceConnection.}
steps:
  - include: feed-command
    with:
      code: |
        pypirc=$(ado2gha-tool feeds twine{% if artifactFeed %} --feed {= artifactFeed | quote =}{% endif %})
        echo "##vso[task.setvariable variable=PYPIRC_PATH]$pypirc"
      azure: "{= artifactFeed != '' =}"
      connection: '{= pythonUploadServiceConnection =}'
      named: 'true'
setup: '{% if pythonUploadServiceConnection %}{= pythonUploadServiceConnection =}_NAME is the name that `twine -r` is given.{% endif %}'
