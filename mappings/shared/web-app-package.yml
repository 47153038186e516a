about: Deploys a package or folder to a web app.
inputs:
  app: {}
  group: {}
  slot: {}
  package: {}
  # A Windows app mounts the package or extracts it, as one of its settings says.
  method: {options: [unchanged, mount, extract], default: unchanged}
  war-name: {}
  target-path: {}
  clean: {}
  startup-command: {}
  site-containers: {}
steps:
  - include: app-service-command
    when: {method: [mount, extract]}
    name: Choose how the app runs the package
    with:
      command: >-
        {% if package is not ending_with(pat=".war") -%}
        webapp config appsettings {= "set" if method == "mount" and package is not ending_with(pat=".jar") else "delete" =}
        {%- endif %}
      app: '{= app =}'
      group: '{= group =}'
      slot: '{= slot =}'
      arguments: >-
        --output none
        {% if method == "mount" and package is not ending_with(pat=".jar") %}--settings WEBSITE_RUN_FROM_PACKAGE=1
        {%- else %}--setting-names WEBSITE_RUN_FROM_PACKAGE WEBSITE_RUN_FROM_ZIP{% endif %}
  # The tasks serve a WAR file under its own name, and the action at the root unless it is told.
  - name: Find the WAR file
    id: war
    run: |
      {% if package is ending_with(pat=".war") and not war_name and package is glob -%}
      war=$(ado2gha-tool one {= package | quote =})
      echo "name=$(basename "$war" .war)" >> "$GITHUB_OUTPUT"
      {% endif -%}
  - uses: azure/webapps-deploy
    with:
      app-name: '{= app =}'
      resource-group-name: '{= group =}'
      slot-name: '{% if slot != "production" %}{= slot =}{% endif %}'
      package: '{% if not site_containers %}{= package | action_path =}{% endif %}'
      target-path: >-
        {% if package is not ending_with(pat=".war") %}{= target_path =}
        {%- elif war_name %}webapps/{= war_name =}
        {%- elif package is glob %}webapps/${{ steps.war.outputs.name }}
        {%- else %}webapps/{= package | split(pat="/") | last | replace(from=".war", to="") =}{% endif %}
      clean: '{= clean =}'
      startup-command: '{= startup_command =}'
      sitecontainers-config: '{= site_containers =}'
    sets:
      AppServiceApplicationUrl: webapp-url
      '{= step_name =}.AppServiceApplicationUrl': webapp-url
