task: InstallAppleCertificate
aliases: [d2eff759-736d-4b7b-8554-7ba0960d49d6]
versions: [2]
about: Imports a signing certificate into a keychain. Azure does so at the start of the job, and this where the step stands.
inputs:
  certSecureFile: {type: known}
  certPwd: {}
  keychain: {options: [temp, default, custom], default: temp}
  keychainPassword: {}
  customKeychainPath: {}
  deleteCert: {type: bool, default: false}
  deleteCustomKeychain: {type: bool, default: false}
  signingIdentity: {aliases: [certSigningIdentity]}
  setUpPartitionIdACLForPrivateKey: {ignored: Apple's tools are always allowed to use the key.}
  opensslPkcsArgs: {type: args}
steps:
  - include: secure-file
    name: Write the certificate
    with: {name: '{= certSecureFile =}'}
  - id: certificate
    run: |
      file=$RUNNER_TEMP/{= certSecureFile | quote =}
      {% if keychain == 'temp' %}
      keychain=$RUNNER_TEMP/ios_signing_temp.keychain-db
      [ -e "$keychain.password" ] || (umask 077; openssl rand -hex 16 > "$keychain.password")
      KEYCHAIN_PASSWORD=$(cat "$keychain.password")
      echo "::add-mask::$KEYCHAIN_PASSWORD"
      echo "password=$KEYCHAIN_PASSWORD" >> "$GITHUB_OUTPUT"
      {% elif keychain == 'default' %}
      keychain=$(security default-keychain | xargs)
      {% else %}
      keychain={= customKeychainPath | quote =}
      {% endif %}
      if [ ! -e "$keychain" ]; then
        security create-keychain -p "$KEYCHAIN_PASSWORD" "$keychain"
        security set-keychain-settings -lut 21600 "$keychain"
      fi
      security unlock-keychain -p "$KEYCHAIN_PASSWORD" "$keychain"
      security import "$file" -P "$CERTIFICATE_PASSWORD" -A -t cert -f pkcs12 -k "$keychain"
      security set-key-partition-list -S apple-tool:,apple: -s -k "$KEYCHAIN_PASSWORD" "$keychain" > /dev/null
      security list-keychains -d user | xargs security list-keychains -d user -s "$keychain"
      certificate=$(openssl pkcs12 -in "$file" -nokeys -clcerts -passin "pass:$CERTIFICATE_PASSWORD"{% if opensslPkcsArgs %} {= opensslPkcsArgs | args =}{% endif %})
      rm "$file"
      {
        echo "keychain=$keychain"
        {% if signingIdentity %}
        echo identity={= signingIdentity | quote =}
        {% else %}
        openssl x509 -noout -subject -nameopt sep_multiline,utf8 <<< "$certificate" | sed -n 's/^ *CN=/identity=/p'
        {% endif %}
        openssl x509 -noout -fingerprint -sha1 <<< "$certificate" | sed 's/.*=/hash=/; s/://g'
      } >> "$GITHUB_OUTPUT"
    env:
      CERTIFICATE_PASSWORD: '{= certPwd =}'
      KEYCHAIN_PASSWORD: "{% if keychain != 'temp' %}{= keychainPassword =}{% endif %}"
    sets:
      APPLE_CERTIFICATE_SIGNING_IDENTITY: identity
      APPLE_CERTIFICATE_KEYCHAIN: keychain
      signingIdentity: identity
      keychainPath: keychain
      keychainPassword: "{% if keychain == 'temp' %}password{% endif %}"
      '{= step_name =}.signingIdentity': identity
      '{= step_name =}.keychainPath': keychain
  - name: Remove the certificate
    timing: post
    if: steps.certificate.outputs.keychain
    run: |
      {% if keychain == 'temp' or (keychain == 'custom' and deleteCustomKeychain) %}
      [ ! -e "$KEYCHAIN" ] || security delete-keychain "$KEYCHAIN"
      {% elif deleteCert %}
      security delete-certificate -Z "$HASH" "$KEYCHAIN"
      {% endif %}
    env:
      KEYCHAIN: ${{ steps.certificate.outputs.keychain }}
      HASH: "{% if deleteCert and keychain != 'temp' %}${{ steps.certificate.outputs.hash }}{% endif %}"
