about: Applies XML transforms to a folder or zip, and puts variables into its XML and JSON settings.
inputs:
  package: {type: glob}
  rules: {type: known}
  xml: {type: glob}
  json: {type: glob}
  fail-if-unchanged: {type: bool, default: false}
setup: >-
  {% if xml or json %}Settings take their values from the step's environment. Add each secret or variable of a group that
  the files have a key for to this step's `env`, in upper case with `_` for `.`.{% endif %}
note:
  - '{% if xml or json %}A key matches a variable in any letter case. The log names each setting that was changed.{% endif %}'
  - '{% if rules %}An XML transform that needs XPath (Condition, XPath, InsertBefore, InsertAfter) fails the step.{% endif %}'
steps:
  - run: >-
      ado2gha-tool transform
      {% for rule in rules | lines %}--xdt {= rule | quote =} {% endfor %}
      {% for pattern in xml | lines %}--xml {= pattern | quote =} {% endfor %}
      {% for pattern in json | lines %}--json {= pattern | quote =} {% endfor %}
      {% if fail_if_unchanged %}--fail-if-unchanged{% endif %}
      {% if package %}{= package | quote =}{% else %}.{% endif %}
