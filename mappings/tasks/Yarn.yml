task: Yarn
versions: [2, 3]
about: Runs Yarn. An Azure Artifacts feed that only the project's .npmrc names needs npmAuthenticate first.
inputs:
  projectDirectory: {type: path}
  arguments: {type: args}
  productionMode: {type: bool, default: false}
  customRegistry: {options: [useNpmrc, useFeed], default: useNpmrc}
  customFeed: {}
  customEndpoint: {type: connection}
variants:
  - when: {customRegistry: useNpmrc, customEndpoint: ''}
    steps:
      - run: yarn{% if productionMode %} --production{% endif %}{% if arguments %} {= arguments | args =}{% endif %}
        working-directory: '{= projectDirectory =}'
  - steps:
      - include: feed-command
        with:
          code: >-
            ado2gha-tool feeds npm {% if customRegistry == 'useFeed' %}--feed {= customFeed | quote =} {% endif %}--
            yarn{% if productionMode %} --production{% endif %} {= arguments | args =}
          connection: "{% if customRegistry == 'useNpmrc' %}{= customEndpoint =}{% endif %}"
          directory: '{= projectDirectory =}'
