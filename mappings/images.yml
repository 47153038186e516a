# Azure's hosted images, in lower case, and the GitHub runner for each. A name that is not here is kept as it is.
same: [ubuntu-latest, ubuntu-24.04, windows-latest, windows-2025, windows-2022]

renamed:
  # Azure's macOS images are Intel; the same labels on GitHub are arm64.
  macos-latest: macos-15-intel
  macos-15: macos-15-intel
  macos-15-arm64: macos-15
  macos-26: macos-26-intel

deprecated:
  ubuntu-22.04: GitHub retires it on 2027-04-17

# Gone from both services. A * ends a prefix; the old hosted pools are here too.
retired:
  ubuntu-1*: ubuntu-24.04
  ubuntu-20.04: ubuntu-24.04
  ubuntu 1*: ubuntu-24.04
  hosted ubuntu*: ubuntu-24.04
  hosted linux*: ubuntu-24.04
  windows-201*: windows-2022
  vs201*: windows-2022
  win1803: windows-2022
  hosted: windows-2022
  hosted vs201*: windows-2022
  hosted windows*: windows-2022
  macos-10*: macos-15-intel
  macos-11: macos-15-intel
  macos-12: macos-15-intel
  macos-13: macos-15-intel
  macos-14: macos-15-intel
  macos-14-arm64: macos-15
  xcode9*: macos-15-intel
  hosted macos*: macos-15-intel
