about: Runs Terraform commands with the credentials of the clouds that are named. Terraform signs in to Azure by OIDC itself.
inputs:
  # Shell text, quoted already.
  script: {}
  # A secure file of NAME=VALUE lines, written already.
  env-file: {}
  azure: {type: connection}
  azure-subscription: {}
  aws: {type: connection}
  aws-region: {}
  google: {type: connection}
  # The variables that take the script's outputs `changes`, `destroys`, `status` and `file`.
  changes-variable: {}
  destroys-variable: {}
  status-variable: {}
  file-variable: {}
variants:
  - permissions: {id-token: '{% if azure %}write{% endif %}'}
    setup: '{% if google %}{= google =}_CREDENTIALS is the JSON key of the service account.{% endif %}'
    steps:
      - id: '{% if changes_variable or destroys_variable or file_variable %}terraform{% endif %}'
        run: |
          {% if env_file %}
          assignment=$'^ *([A-Za-z_][A-Za-z0-9_]*) *= *["\']?(.*[^"\'\r ])'
          while IFS= read -r line || [ -n "$line" ]; do
            if [[ $line =~ $assignment ]]; then export "${BASH_REMATCH[1]}=${BASH_REMATCH[2]}"; fi
          done < "$RUNNER_TEMP"/{= env_file | quote =}
          {% endif %}
          {= script =}
        env:
          ARM_USE_OIDC: '{% if azure %}true{% endif %}'
          ARM_CLIENT_ID: '{% if azure %}${{ vars.{= azure =}_CLIENT_ID }}{% endif %}'
          ARM_TENANT_ID: '{% if azure %}${{ vars.{= azure =}_TENANT_ID }}{% endif %}'
          ARM_SUBSCRIPTION_ID: '{% if azure and azure_subscription %}{= azure_subscription =}{% elif azure %}${{ vars.{= azure =}_SUBSCRIPTION_ID }}{% endif %}'
          AWS_ACCESS_KEY_ID: '{% if aws %}${{ secrets.{= aws =}_ACCESS_KEY_ID }}{% endif %}'
          AWS_SECRET_ACCESS_KEY: '{% if aws %}${{ secrets.{= aws =}_SECRET_ACCESS_KEY }}{% endif %}'
          AWS_REGION: '{% if aws %}{= aws_region =}{% endif %}'
          GOOGLE_CREDENTIALS: '{% if google %}${{ secrets.{= google =}_CREDENTIALS }}{% endif %}'
          GOOGLE_PROJECT: '{% if google %}${{ vars.{= google =}_PROJECT }}{% endif %}'
        sets:
          '{= changes_variable =}': changes
          '{= destroys_variable =}': destroys
          '{= status_variable =}': status
          '{= file_variable =}': file
