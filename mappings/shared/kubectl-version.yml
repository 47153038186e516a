about: Installs a version of kubectl, if one is named.
inputs:
  wanted: {}
steps:
  - when: {wanted: '*'}
    name: Install kubectl
    uses: azure/setup-kubectl
    with:
      version: '{= wanted =}'
