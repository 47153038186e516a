task: Docker
aliases: [E28912F1-0114-4464-802A-A3A35437FD16]
versions: [2]
about: Builds and pushes images, signs in to a registry, or runs any docker command.
inputs:
  containerRegistry: {type: connection}
  repository: {type: known}
  command: {type: known, default: buildAndPush}
  Dockerfile: {type: glob, default: '**/Dockerfile'}
  buildContext: {type: glob, default: '**'}
  tags: {type: known, default: $(Build.BuildId)}
  arguments: {type: args}
  addPipelineData: {ignored: The labels that it adds point to the Azure run.}
  addBaseImageData: {ignored: The labels that it adds serve Azure's image tracing.}
  container: {type: known}
facts:
  needs_list: {task: Docker, with: {containerRegistry: '', command: ['', buildAndPush, build, push, logout]}}
variants:
  - when: {command: login, containerRegistry: '*'}
    steps:
      - include: docker-login
        name: ''
        with: {connection: '{= containerRegistry =}'}
      # A later build or push that names no registry goes to each one on this list.
      - name: Use the registry for later images
        when: {needs_list: true}
        run: echo "DOCKER_REGISTRIES=${DOCKER_REGISTRIES:-} $DOCKER_LOGIN_SERVER/" >> "$GITHUB_ENV"
        env: &server
          DOCKER_LOGIN_SERVER: '{% if containerRegistry %}${{ vars.{= containerRegistry =}_REGISTRY }}{% endif %}'
  - when: {command: logout, containerRegistry: '*'}
    steps:
      - run: |
          docker logout "$DOCKER_LOGIN_SERVER"
          {% if needs_list %}echo "DOCKER_REGISTRIES=${DOCKER_REGISTRIES//" $DOCKER_LOGIN_SERVER/"}" >> "$GITHUB_ENV"{% endif %}
        env: *server
  - when: {command: logout}
    steps:
      - run: |
          for registry in ${DOCKER_REGISTRIES:-}; do docker logout "${registry%/}"; done
          echo "DOCKER_REGISTRIES=" >> "$GITHUB_ENV"
  - when: {command: push, repository: ''}
    note: The task names no repository, so it pushes nothing in Azure either.
    steps: []
  - when: {command: [buildAndPush, build, push]}
    note:
      - '{% if arguments and command | lower == "buildandpush" %}As in Azure, buildAndPush does not use `arguments`.{% endif %}'
      - &no-output '{% if step_name %}The output variable DockerOutput, the path of a copy of the log, is not set.{% endif %}'
    steps:
      - &login
        when: {containerRegistry: '*'}
        include: docker-login
        with: {connection: '{= containerRegistry =}'}
      - env:
          DOCKER_LOGIN_SERVER: '{% if containerRegistry and repository %}${{ vars.{= containerRegistry =}_REGISTRY }}{% endif %}'
        run: |
          {%- set verb = command | lower %}
          {%- set flags = (' ' ~ (arguments | args)) if arguments and verb != 'buildandpush' else '' %}
          {%- set name = repository | lower | replace(from=' ', to='') %}
          {%- set suffixes = [':' ~ tag for tag in tags | replace(from=',', to='\n') | lines] or [''] %}
          {%- set words = [(suffix | quote) if suffix else '' for suffix in suffixes] %}
          {~- Where it can, a tag shares the quotes of its image. ~}
          {%- set images = ['"$image' ~ (word[1:] if word[:1] == '"' else ('"' ~ word if "'" in word else word ~ '"')) for word in words] %}
          {%- if name is open %}
          repository=$(echo {= name | quote =} | tr '[:upper:]' '[:lower:]' | tr -d ' ')
          {%- endif %}
          {%- set name = '$repository' if name is open else name | quote %}
          {%- if repository and containerRegistry %}
          image=$DOCKER_LOGIN_SERVER/{= name =}
          {%- endif %}
          {%- if verb != 'push' %}
          {%- if repository and not containerRegistry %}
          tags=()
          for registry in ${DOCKER_REGISTRIES:-""}; do
            image=${registry}{= name =}
            tags+=(-t {= images | join(sep=' -t ') =})
          done
          {%- endif %}
          {%- if Dockerfile is glob %}
          dockerfile=$(ado2gha-tool find {= Dockerfile | quote =} | sed -n 1p)
          {%- endif %}
          docker build -f {= '"$dockerfile"' if Dockerfile is glob else Dockerfile | quote =}{= flags =}
            {%- if repository and containerRegistry %} -t {= images | join(sep=' -t ') =}{% elif repository %} "${tags[@]}"{% endif %}
            {%- if buildContext != '**' %} {= (buildContext or '.') | quote =}
            {%- elif Dockerfile is glob %} "$(dirname "$dockerfile")"
            {%- elif Dockerfile is open %} "$(dirname {= Dockerfile | quote =})"
            {%- else %} {= Dockerfile | folder | quote =}
            {%- endif %}
          {%- endif %}
          {%- if verb != 'build' and repository and containerRegistry %}
          {%- for image in images %}
          docker push {= image =}{= flags =}
          {%- endfor %}
          {%- elif verb != 'build' and repository %}
          for registry in ${DOCKER_REGISTRIES:-""}; do
            image=${registry}{= name =}
            {%- for image in images %}
            docker push {= image =}{= flags =}
            {%- endfor %}
          done
          {%- endif %}
  - when: {command: [start, stop]}
    note: A container resource goes by its id in Actions; for a service, put `job.services.NAME.id` in place of its name.
    steps:
      - run: docker {= command | lower =} {= container | quote =} {= arguments | args =}
  - todo: '{% if command is open %}Only the run knows the command, and build, push and login each need steps of their own.{% endif %}'
    note: *no-output
    steps:
      - *login
      - run: docker {= command | quote =} {= arguments | args =}
---
task: Docker
aliases: [E28912F1-0114-4464-802A-A3A35437FD16]
versions: [1]
about: Builds, tags, pushes or runs an image, or runs any docker command.
inputs:
  containerregistrytype: {options: [Azure Container Registry, Container Registry], default: Azure Container Registry}
  addBaseImageData: {ignored: The labels that it adds serve Azure's image tracing.}
  dockerRegistryEndpoint: {type: connection}
  azureSubscriptionEndpoint: {type: connection}
  azureContainerRegistry: {type: known}
  command: {type: known, default: Build an image}
  dockerFile: {type: glob, default: '**/Dockerfile'}
  arguments: {type: args}
  pushMultipleImages: {type: bool, default: false}
  tagMultipleImages: {type: bool, default: false}
  imageName: {type: known, default: '$(Build.Repository.Name):$(Build.BuildId)'}
  imageNamesPath: {type: path}
  qualifyImageName: {type: bool, default: true}
  qualifySourceImageName: {type: bool, default: false}
  includeSourceTags: {type: bool, default: false}
  includeLatestTag: {type: bool, default: false}
  addDefaultLabels: {ignored: The labels that it adds point to the Azure run.}
  useDefaultContext: {type: bool, default: true}
  buildContext: {type: path}
  imageDigestFile: {type: path}
  containerName: {}
  ports: {}
  volumes: {}
  envVars: {}
  workingDirectory: {}
  entrypointOverride: {}
  containerCommand: {type: args}
  runInBackground: {type: bool, default: true}
  restartPolicy: {options: ['no', onFailure, always, unlessStopped], default: 'no'}
  maxRestartRetries: {}
  dockerHostEndpoint: {unsupported: 'Point DOCKER_HOST and DOCKER_CERT_PATH at the remote Docker host and its certificates.'}
  enforceDockerNamingConvention: {type: bool, default: true}
  memoryLimit: {}
variants:
  - when: {command: [Build an image, build, Tag image, tag, Push an image, push, Run an image, run]}
    note: '{% if step_name %}The output variable DockerOutputPath, the path of a copy of the log, is not set.{% endif %}'
    steps:
      - include: docker-image
        with:
          command: '{= command | lower | split(pat=" ") | first =}'
          type: '{= containerregistrytype =}'
          connection: '{= dockerRegistryEndpoint =}'
          subscription: '{= azureSubscriptionEndpoint =}'
          # The editor saves the registry as JSON.
          server: &server >-
            {= (azureContainerRegistry | split(pat='loginServer"') | last | split(pat='"') | nth(n=1)) if 'loginServer"' in azureContainerRegistry else azureContainerRegistry =}
          image: '{= imageName =}'
          images-file: >-
            {% if (pushMultipleImages and 'push' in (command | lower)) or (tagMultipleImages and 'tag' in (command | lower)) %}{= imageNamesPath =}{% endif %}
          lower-case: '{= enforceDockerNamingConvention =}'
          qualify: '{= qualifyImageName =}'
          qualify-source: '{= qualifySourceImageName =}'
          source-tags: '{= includeSourceTags =}'
          latest: '{= includeLatestTag and "build" in (command | lower) =}'
          aliases: '{% if "tag" in (command | lower) %}{= arguments =}{% endif %}'
          dockerfile: '{= dockerFile =}'
          context: '{% if not useDefaultContext %}{= buildContext or "." =}{% endif %}'
          digest-file: '{% if "push" in (command | lower) and imageDigestFile != "." %}{= imageDigestFile =}{% endif %}'
          container-command: '{= containerCommand | args =}'
          options: |
            {%- set verb = command | lower | split(pat=' ') | first %}
            {%- if verb == 'run' %}{= '-d' if runInBackground else '--rm' =}{% endif %}
            {%- if arguments and verb != 'tag' %} {= arguments | replace(from='\n', to=' ') | args =}{% endif %}
            {%- if verb == 'run' %}
            {%- if entrypointOverride %} --entrypoint {= entrypointOverride | quote =}{% endif %}
            {%- for variable in envVars | lines %} -e {= variable | quote =}{% endfor %}
            {%- if containerName %} --name {= containerName | quote =}{% endif %}
            {%- for port in ports | lines %} -p {= port | quote =}{% endfor %}
            {%- if runInBackground and restartPolicy != 'no' %} --restart {= restartPolicy | replace(from='F', to='-f') | replace(from='S', to='-s') =}
            {%- if restartPolicy == 'onFailure' and maxRestartRetries %}:{= maxRestartRetries | quote =}{% endif %}{% endif %}
            {%- for volume in volumes | lines %} -v {= volume | quote =}{% endfor %}
            {%- if workingDirectory %} -w {= workingDirectory | quote =}{% endif %}
            {%- endif %}
            {%- if memoryLimit and verb in ['build', 'run'] %} -m {= memoryLimit | quote =}{% endif %}
  - when: {command: login}
    steps:
      - &login
        include: registry-login
        with:
          type: '{= containerregistrytype =}'
          connection: '{= dockerRegistryEndpoint =}'
          subscription: '{= azureSubscriptionEndpoint =}'
          server: *server
  - when: {command: logout, containerregistrytype: Container Registry, dockerRegistryEndpoint: '*'}
    steps:
      - run: docker logout "$DOCKER_LOGIN_SERVER"
        env:
          DOCKER_LOGIN_SERVER: ${{ vars.{= dockerRegistryEndpoint =}_REGISTRY }}
  - when: {command: logout, azureContainerRegistry: '*'}
    steps:
      - run: docker logout "$DOCKER_LOGIN_SERVER"
        env:
          DOCKER_LOGIN_SERVER: *server
  - when: {command: logout}
    note: The step names no registry, so the job stays signed in until it ends.
    steps: []
  - todo: '{% if command is open %}Only the run knows the command, and build, tag, push and run each need steps of their own.{% endif %}'
    steps:
      - *login
      - include: command-output
        with:
          command: docker {= command | quote =}{% if arguments %} {= arguments | replace(from='\n', to=' ') | args =}{% endif %}
          variable: '{% if step_name %}{= step_name =}.DockerOutput{% endif %}'
---
task: Docker
aliases: [E28912F1-0114-4464-802A-A3A35437FD16]
versions: [0]
about: Builds, tags, pushes or runs an image, or runs any docker command.
inputs:
  containerregistrytype: {options: [Azure Container Registry, Container Registry], default: Azure Container Registry}
  dockerRegistryEndpoint: {type: connection, aliases: [dockerRegistryConnection]}
  azureSubscriptionEndpoint: {type: connection, aliases: [azureSubscription]}
  azureContainerRegistry: {type: known}
  action:
    options: [Build an image, Tag images, Push an image, Push images, Run an image, Run a Docker command]
    default: Build an image
  dockerFile: {type: glob, default: '**/Dockerfile'}
  addBaseImageData: {ignored: The labels that it adds serve Azure's image tracing.}
  buildArguments: {}
  defaultContext: {type: bool, default: true}
  context: {type: path}
  imageName: {type: known, default: '$(Build.Repository.Name):$(Build.BuildId)'}
  imageNamesPath: {type: path}
  qualifyImageName: {type: bool, default: true}
  additionalImageTags: {type: known}
  includeSourceTags: {type: bool, default: false}
  includeLatestTag: {type: bool, default: false}
  imageDigestFile: {type: path}
  containerName: {}
  ports: {}
  volumes: {}
  envVars: {}
  workDir: {}
  entrypoint: {}
  containerCommand: {type: args}
  detached: {type: bool, default: true}
  restartPolicy: {options: ['no', onFailure, always, unlessStopped], default: 'no'}
  restartMaxRetries: {}
  customCommand: {type: args}
  dockerHostEndpoint: {unsupported: 'Point DOCKER_HOST and DOCKER_CERT_PATH at the remote Docker host and its certificates.'}
  enforceDockerNamingConvention: {type: bool, default: true}
  cwd: {type: path, aliases: [workingDirectory], default: $(System.DefaultWorkingDirectory)}
  memory: {}
variants:
  - when: {action: Run a Docker command}
    steps:
      - include: registry-login
        with:
          type: '{= containerregistrytype =}'
          connection: '{= dockerRegistryEndpoint =}'
          subscription: '{= azureSubscriptionEndpoint =}'
          # The editor saves the registry as JSON.
          server: &server >-
            {= (azureContainerRegistry | split(pat='loginServer"') | last | split(pat='"') | nth(n=1)) if 'loginServer"' in azureContainerRegistry else azureContainerRegistry =}
      - include: command-output
        working-directory: '{= cwd =}'
        with:
          command: docker {= customCommand | args =}
          variable: '{% if step_name %}{= step_name =}.DockerOutput{% endif %}'
  - note: '{% if step_name %}The output variable DockerOutputPath, the path of a copy of the log, is not set.{% endif %}'
    steps:
      - include: docker-image
        with:
          command: '{= action | lower | split(pat=" ") | first =}'
          type: '{= containerregistrytype =}'
          connection: '{= dockerRegistryEndpoint =}'
          subscription: '{= azureSubscriptionEndpoint =}'
          server: *server
          image: '{= imageName =}'
          images-file: '{% if "images" in action %}{= imageNamesPath =}{% endif %}'
          lower-case: '{= enforceDockerNamingConvention =}'
          qualify: '{= qualifyImageName =}'
          tags: '{= additionalImageTags =}'
          source-tags: '{= includeSourceTags =}'
          latest: '{= includeLatestTag =}'
          dockerfile: '{= dockerFile =}'
          context: '{% if not defaultContext %}{= context or "." =}{% endif %}'
          digest-file: '{% if "Push" in action and imageDigestFile != "." %}{= imageDigestFile =}{% endif %}'
          container-command: '{= containerCommand | args =}'
          # The task's own paths count from the sources; only free-form arguments could count from `cwd`.
          directory: '{% if action == "Run an image" %}{= cwd =}{% endif %}'
          options: |
            {%- if action == 'Build an image' %}
            {%- for argument in buildArguments | lines %} --build-arg {= argument | quote =}{% endfor %}
            {%- elif action == 'Run an image' %}{= '-d' if detached else '--rm' =}
            {%- if entrypoint %} --entrypoint {= entrypoint | quote =}{% endif %}
            {%- for variable in envVars | lines %} -e {= variable | quote =}{% endfor %}
            {%- if containerName %} --name {= containerName | quote =}{% endif %}
            {%- for port in ports | lines %} -p {= port | quote =}{% endfor %}
            {%- if detached and restartPolicy != 'no' %} --restart {= restartPolicy | replace(from='F', to='-f') | replace(from='S', to='-s') =}
            {%- if restartPolicy == 'onFailure' and restartMaxRetries %}:{= restartMaxRetries | quote =}{% endif %}{% endif %}
            {%- for volume in volumes | lines %} -v {= volume | quote =}{% endfor %}
            {%- if workDir %} -w {= workDir | quote =}{% endif %}
            {%- endif %}
            {%- if memory and action in ['Build an image', 'Run an image'] %} -m {= memory | quote =}{% endif %}
