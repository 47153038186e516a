task: CopyFilesOverSSH
aliases: [67cec91b-0351-4c2f-8465-d74b3d2a2d96]
versions: [0]
about: Uploads the files that match patterns to another machine by SFTP.
inputs:
  sshEndpoint: {type: connection}
  sourceFolder: {type: path}
  contents: {type: glob, default: '**'}
  targetFolder: {}
  isWindowsOnTarget: {type: bool, default: false}
  cleanTargetFolder: {type: bool, default: false}
  cleanHiddenFilesInTarget: {type: bool, default: false}
  readyTimeout: {default: '20000'}
  overwrite: {type: bool, default: true}
  failOnEmptySource: {type: bool, default: false}
  flattenFolders: {type: bool, default: false}
  concurrentUploads: {default: '10', ignored: Files go one after another over one connection.}
  delayBetweenUploads: {default: '50', ignored: Files go one after another over one connection.}
todo: >-
  {% if not overwrite and not cleanTargetFolder and (contents != "**" or flattenFolders) %}The task fails if a file is on
  the other machine already, but sftp replaces it.{% endif %}
steps:
  - include: ssh-tool
    with:
      connection: '{= sshEndpoint =}'
      command: >-
        ado2gha-tool ssh-copy
        {% if sourceFolder and sourceFolder != "." %}--from {= sourceFolder | quote =}{% endif %}
        {% if targetFolder %}--to {= targetFolder | quote =}{% endif %}
        {% if cleanTargetFolder %}--clean {% if cleanHiddenFilesInTarget %}--clean-hidden{% endif %}
        {% if isWindowsOnTarget %}--windows{% endif %}{% endif %}
        {% if flattenFolders %}--flatten{% endif %}
        {% if failOnEmptySource %}--fail-if-empty{% endif %}
        {% if readyTimeout != "20000" %}--timeout {= readyTimeout | quote =}{% endif %}
        {= contents | lines | quote =}
