task: android-signing
about: Runs code for each `$apk` that matches, with the keystore at `$keystore` and `tool NAME VERSION` to find a build tool.
inputs:
  files: {type: glob}
  keystore: {}
  code: {}
steps:
  - include: secure-file
    name: Write the keystore
    when: {keystore: '*'}
    with: {name: '{= keystore =}'}
  - run: |
      {% if keystore %}
      keystore=$RUNNER_TEMP/{= keystore | quote =}
      trap 'rm -f "$keystore"' EXIT
      {% endif %}
      {% if '$(tool ' in code %}
      tool() { find "$ANDROID_HOME"/build-tools/"$2"* -maxdepth 1 -name "$1*" ! -name '*.jar' | sort -V | tail -n 1; }
      {% endif %}
      apks=$(ado2gha-tool find {= files | lines | quote =})
      while read -r apk; do
        {% for line in code | lines %}
        {= line =}
        {% endfor %}
      done <<< "${apks:?No file matches}"
