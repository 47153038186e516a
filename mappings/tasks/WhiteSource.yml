task: WhiteSource
versions: [21]
about: Sends the build's open source components to Mend, with its Unified Agent.
inputs:
  cwd: {type: path, default: $(System.DefaultWorkingDirectory)}
  projectName: {}
  configuration: {}
variants:
  - setup: >-
      MEND_API_KEY is the key of the Mend organisation, MEND_URL its agent address (ending in /agent), and MEND_PRODUCT the product that stood for the
      Azure project. The free Mend Bolt has no key: install its GitHub app and delete this step.
    note: The results are in Mend's own application; there is no tab with a report.
    steps:
      - env:
          WS_APIKEY: ${{ secrets.MEND_API_KEY }}
          WS_WSS_URL: ${{ vars.MEND_URL }}
          WS_PRODUCTNAME: ${{ vars.MEND_PRODUCT }}
          WS_PROJECTNAME: '{= projectName or "${{ github.event.repository.name }}" =}'
          MEND_CONFIGURATION: '{= configuration =}'
        run: |
          curl -fsSL -o "$RUNNER_TEMP/wss-unified-agent.jar" https://unified-agent.s3.amazonaws.com/wss-unified-agent.jar
          {% if configuration %}
          echo "$MEND_CONFIGURATION" > "$RUNNER_TEMP/wss-unified-agent.config"
          {% endif %}
          java -jar "$RUNNER_TEMP/wss-unified-agent.jar" {% if configuration %}-c "$RUNNER_TEMP/wss-unified-agent.config"{% endif %} -d {= cwd | quote =}
