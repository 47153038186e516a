task: select-jdk
about: Sets up the JDK that a Java build task names, as `1.11` or `11`.
inputs:
  jdk: {type: known}
  architecture: {type: known}
variants:
  - when: {jdk: ['', default]}
    steps: []
  - steps:
      - name: Read the JDK version
        id: jdk
        run: '{% if jdk is open %}echo "version=${JDK#1.}" >> "$GITHUB_OUTPUT"{% endif %}'
        env:
          JDK: '{= jdk =}'
      - name: Set up the JDK
        uses: actions/setup-java
        if: "{% if jdk is open %}steps.jdk.outputs.version != 'default'{% endif %}"
        with:
          distribution: "{= 'zulu' if jdk in ['1.6', '1.7', '1.9', '1.10'] else 'temurin' =}"
          java-version: >-
            {% if jdk is open %}${{ steps.jdk.outputs.version }}
            {%- elif jdk is starting_with(pat='1.') %}{= jdk[2:] =}{% else %}{= jdk =}{% endif %}
          architecture: "{% if architecture != 'x64' %}{= architecture =}{% endif %}"
