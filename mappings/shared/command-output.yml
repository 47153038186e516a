about: Runs a command, and keeps what it prints in a variable if one is named.
inputs:
  # Shell text, quoted already. Only the output of its last line is kept.
  command: {}
  variable: {}
  status-variable: {}
  fail-on-stderr: {type: bool, default: false}
variants:
  - when: {variable: '', fail-on-stderr: false}
    steps:
      - run: '{= command =}'
  - steps:
      - id: '{% if variable %}command{% endif %}'
        sets: {'{= variable =}': stdout, '{= status_variable =}': status}
        run: |
          status=0
          {= command =}{% if fail_on_stderr %} 2> "$RUNNER_TEMP/stderr"{% endif %}{% if variable %} > "$RUNNER_TEMP/stdout"{% endif %} || status=$?
          {%- if variable %}
          cat "$RUNNER_TEMP/stdout"
          end=end-$RANDOM$RANDOM
          printf 'stdout<<%s\n%s\n%s\n' "$end" "$(cat "$RUNNER_TEMP/stdout")" "$end" >> "$GITHUB_OUTPUT"
          {%- endif %}
          {%- if status_variable %}
          echo "status=$status" >> "$GITHUB_OUTPUT"
          {%- endif %}
          {%- if fail_on_stderr %}
          if [ -s "$RUNNER_TEMP/stderr" ]; then cat "$RUNNER_TEMP/stderr" >&2; exit 1; fi
          {%- endif %}
          exit "$status"
