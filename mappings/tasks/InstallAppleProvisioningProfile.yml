task: InstallAppleProvisioningProfile
aliases: [0f9f66ca-250e-40fd-9678-309bcd439d5e]
versions: [1]
about: Installs a provisioning profile for Xcode, where the step stands.
inputs:
  provisioningProfileLocation: {options: [secureFiles, sourceRepository], default: secureFiles}
  provProfileSecureFile: {type: known}
  provProfileSourceRepository: {type: path}
  removeProfile: {type: bool, default: true}
steps:
  - include: secure-file
    name: Write the provisioning profile
    when: {provisioningProfileLocation: secureFiles}
    with: {name: '{= provProfileSecureFile =}'}
  - id: profile
    run: |
      file={% if provisioningProfileLocation == 'secureFiles' %}$RUNNER_TEMP/{= provProfileSecureFile | quote =}{% else %}{= provProfileSourceRepository | quote =}{% endif %}
      field() { security cms -D -i "$file" | plutil -extract "$1" raw -; }
      uuid=$(field UUID)
      name=$(field Name)
      folder="$HOME/Library/MobileDevice/Provisioning Profiles"
      mkdir -p "$folder"
      cp "$file" "$folder/$uuid.${file##*.}"
      printf '%s\n' "uuid=$uuid" "name=$name" "path=$folder/$uuid.${file##*.}" >> "$GITHUB_OUTPUT"
    sets:
      APPLE_PROV_PROFILE_UUID: uuid
      provisioningProfileUuid: uuid
      provisioningProfileName: name
      '{= step_name =}.provisioningProfileUuid': uuid
      '{= step_name =}.provisioningProfileName': name
  - name: Remove the provisioning profile
    when: {removeProfile: true}
    timing: post
    if: steps.profile.outputs.path
    run: rm -f "$PROFILE"
    env:
      PROFILE: ${{ steps.profile.outputs.path }}
