about: Runs an Azure CLI command on an App Service app or slot, and finds its resource group if none is given.
inputs:
  command: {}
  app: {}
  group: {}
  slot: {}
  # Shell text for after the app's name.
  arguments: {}
  option: {}
  pairs: {}
steps:
  - include: az-command
    when: {command: '*'}
    with:
      before: |
        {% if not group -%}
        group=$(az resource list --name {= app | quote =} --resource-type Microsoft.Web/sites --query '[0].resourceGroup' --output tsv)
        {% endif -%}
        {% if slot is open -%}
        slot={= slot | quote =}
        case $slot in [Pp]roduction) slot= ;; esac
        {% endif -%}
      command: >-
        az {= command =} --name {= app | quote =} --resource-group {% if group %}{= group | quote =}{% else %}"$group"{% endif %}
        {%- if slot is open %} ${slot:+--slot "$slot"}{% elif slot and slot | lower != "production" %} --slot {= slot | quote =}{% endif %}
        {%- if arguments %} {= arguments =}{% endif %}
      option: '{= option =}'
      pairs: '{= pairs =}'
