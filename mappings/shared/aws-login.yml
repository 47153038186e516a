about: Signs in to AWS by OIDC, in place of an AWS service connection.
inputs:
  connection: {type: connection}
  region: {}
variants:
  - when: {connection: '*'}
    permissions: {id-token: write}
    steps:
      - name: Sign in to AWS
        uses: aws-actions/configure-aws-credentials
        with:
          role-to-assume: ${{ vars.{= connection =}_ROLE_ARN }}
          aws-region: '{% if region %}{= region =}{% else %}${{ vars.{= connection =}_REGION }}{% endif %}'
  - note: >-
      With no service connection, the step uses the credentials of its environment or of the runner, and not the
      variables AWS.AccessKeyID, AWS.SecretAccessKey and AWS.Region.
