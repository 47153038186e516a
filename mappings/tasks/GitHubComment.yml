task: GitHubComment
aliases: [DEEA6198-ADF8-4B16-9939-7ADDF85708B2]
versions: [0]
about: Comments on a pull request or issue, with gh.
inputs:
  gitHubConnection: {type: connection}
  # When empty, the run's own repository.
  repositoryName: {}
  id: {}
  comment: {}
permissions: {issues: write, pull-requests: write}
note: The job's own token cannot comment in a run for a pull request from a fork.
steps:
  - include: gh
    env:
      NUMBER: '{% if id %}{= id =}{% else %}${{ github.event.pull_request.number }}{% endif %}'
      COMMENT: '{% if comment %}{= comment =}{% else %}${{ env.GITHUB_COMMENT }}{% endif %}'
    with:
      connection: '{= gitHubConnection =}'
      repository: '{= repositoryName =}'
      command: |
        if [ -n "$NUMBER" ] && [ -n "$COMMENT" ]; then
          gh api "repos/$GH_REPO/issues/$NUMBER/comments" -f body="$COMMENT" --silent
        fi
