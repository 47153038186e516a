about: Downloads a package from an Azure Artifacts feed, or publishes a Universal Package to one.
inputs:
  action: {options: [download, publish]}
  # Empty for the pipeline's own organization.
  connection: {type: connection}
  feed: {type: known}
  package: {}
  package-version: {}
  folder: {type: path}
  # Shell text, quoted already.
  options: {}
  # Azure variables that get the package's name, its version, and both.
  name-variable: {}
  version-variable: {}
  variable: {}
setup: >-
  {% if connection %}{= connection =}_TOKEN{% else %}System.AccessToken{% endif %} must be a personal access token with
  the Packaging scope, and {% if connection %}{= connection =}_URL{% else %}System.CollectionUri{% endif %} the
  organization's address.
steps:
  - run: >-
      ado2gha-tool package {= action =} {= options =} {= feed | quote =} {= package | quote =}
      {= package_version | quote =} {% if folder %}{= folder | quote =}{% else %}.{% endif %}
    env:
      ORGANIZATION_URL: '{% if connection %}${{ vars.{= connection =}_URL }}{% else %}$(System.CollectionUri){% endif %}'
      AZURE_DEVOPS_EXT_PAT: '{% if connection %}${{ secrets.{= connection =}_TOKEN }}{% else %}$(System.AccessToken){% endif %}'
    sets:
      '{= name_variable =}': name
      '{= version_variable =}': version
      '{= variable =}': package
