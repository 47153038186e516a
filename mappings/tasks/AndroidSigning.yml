task: AndroidSigning
aliases: [80F3F6A0-82A6-4A22-BA7A-E5B8C541B9B9]
versions: [3]
about: Aligns and signs Android packages.
inputs:
  files: {type: glob, default: '**/*.apk', aliases: [apkFiles]}
  apksign: {type: bool, default: true}
  keystoreFile: {type: known, aliases: [apksignerKeystoreFile]}
  keystorePass: {aliases: [apksignerKeystorePassword]}
  keystoreAlias: {aliases: [apksignerKeystoreAlias]}
  keyPass: {aliases: [apksignerKeyPassword]}
  apksignerVersion: {type: known, default: latest}
  apksignerArguments: {type: args, default: --verbose}
  apksignerLocation: {aliases: [apksignerFile]}
  zipalign: {type: bool, default: true}
  zipalignVersion: {type: known, default: latest}
  zipalignLocation: {aliases: [zipalignFile]}
steps:
  - include: android-signing
    with:
      files: '{= files =}'
      keystore: '{% if apksign %}{= keystoreFile =}{% endif %}'
      code: |
        {% if zipalign %}
        mv -f "$apk" "$apk.unaligned"
        {% if zipalignLocation %}{= zipalignLocation | quote =}{% else %}"$(tool zipalign {= zipalignVersion | replace(from='latest', to='') | quote =})"{% endif %} -v 4 "$apk.unaligned" "$apk"
        {% endif %}
        {% if apksign %}
        {% if apksignerLocation %}{= apksignerLocation | quote =}{% else %}"$(tool apksigner {= apksignerVersion | replace(from='latest', to='') | quote =})"{% endif %} sign --ks "$keystore"
        {%- if keystorePass %} --ks-pass env:KEYSTORE_PASSWORD{% endif %} --ks-key-alias {= keystoreAlias | quote =}
        {%- if keyPass %} --key-pass env:KEY_PASSWORD{% endif %} {= apksignerArguments | args =} "$apk"
        {% elif not zipalign %}
        echo "$apk"
        {% endif %}
    env:
      KEYSTORE_PASSWORD: '{= keystorePass =}'
      KEY_PASSWORD: '{= keyPass =}'
---
task: AndroidSigning
versions: [2]
about: Signs Android packages with jarsigner, and aligns them.
inputs:
  files: {type: glob, default: '**/*.apk', aliases: [apkFiles]}
  jarsign: {type: bool, default: true}
  keystoreFile: {type: known, aliases: [jarsignerKeystoreFile]}
  keystorePass: {aliases: [jarsignerKeystorePassword]}
  keystoreAlias: {aliases: [jarsignerKeystoreAlias]}
  keyPass: {aliases: [jarsignerKeyPassword]}
  jarsignerArguments: {type: args, default: -verbose -sigalg MD5withRSA -digestalg SHA1}
  zipalign: {type: bool, default: true}
  zipalignLocation: {aliases: [zipalignFile]}
steps:
  - include: android-signing
    with:
      files: '{= files =}'
      keystore: '{% if jarsign %}{= keystoreFile =}{% endif %}'
      code: |
        {% if jarsign %}
        mv -f "$apk" "$apk.unsigned"
        jarsigner -keystore "$keystore"
        {%- if keystorePass %} -storepass:env KEYSTORE_PASSWORD{% endif %}
        {%- if keyPass %} -keypass:env KEY_PASSWORD{% endif %} {= jarsignerArguments | args =} -signedjar "$apk" "$apk.unsigned" {= keystoreAlias | quote =}
        {% elif not zipalign %}
        echo "$apk"
        {% endif %}
        {% if zipalign %}
        mv -f "$apk" "$apk.unaligned"
        {% if zipalignLocation %}{= zipalignLocation | quote =}{% else %}"$(tool zipalign '')"{% endif %} -v 4 "$apk.unaligned" "$apk"
        {% endif %}
    env:
      KEYSTORE_PASSWORD: '{= keystorePass =}'
      KEY_PASSWORD: '{= keyPass =}'
