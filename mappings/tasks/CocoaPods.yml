task: CocoaPods
aliases: [BFC05E0D-839C-42CD-89C7-0F9FBFCAB965]
versions: [0]
about: Runs pod install.
inputs:
  cwd: {type: path, aliases: [workingDirectory]}
  forceRepoUpdate: {type: bool, default: false}
  projectDirectory: {type: path}
steps:
  - run: |
      pod install{% if forceRepoUpdate %} --repo-update{% endif %}
      {%- if projectDirectory not in ['', '.'] %} --project-directory={= (projectDirectory | rooted if cwd not in ['', '.'] else projectDirectory) | quote =}{% endif %}
    working-directory: '{= cwd =}'
    env:
      LC_ALL: en_US.UTF-8
