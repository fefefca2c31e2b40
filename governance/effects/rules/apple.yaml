# macOS's developer tools and diagnostics.

xcrun:
  switches: --show-sdk-path --show-sdk-version --show-sdk-platform-path -f|--find
  values: --sdk
  rules:
    - command: simctl erase|delete
      destroy: erase a simulator
      examples: [xcrun simctl erase all]
    - command: simctl list
      only: ""
      read: show the system
      examples: [xcrun simctl list]
    - with: --show-sdk-path --show-sdk-version --show-sdk-platform-path
      operands: 0
      closed: true
      read: show the system
      examples: [xcrun --show-sdk-path]

lipo:
  style: go
  switches: -info -detailed_info -archs
  closed: true
  rules:
    - with: -info -detailed_info -archs
      roles: {all: list}
      read: inspect a program
      examples: [lipo -info app]

sips:
  values: -g|--getProperty
  rules:
    - with: -g
      only: -g
      roles: {all: list}
      read: inspect a file
      examples: [sips -g pixelWidth logo.png]
    - change: edit a file in place
      roles: {last: write}
      examples: [sips -Z 100 logo.png]

dsconfigad, odutil, dsmemberutil:
  style: words
  rules:
    - command: -show|show|checkmembership|getuuid|getid
      no_operand: -remove|-leave|-add|-force
      every_operand: re:-[UGug]|\w+
      read: show users
      examples: [dsconfigad -show]
    - any_operand: -remove|-leave
      destroy: remove access
      examples: [dsconfigad -remove -force]

wdutil, lsappinfo, sfltool, AssetCacheManagerUtil:
  rules:
    - command: info|list|front|dumpbtm|status|settings
      operands: 0
      read: show the system
      examples: [wdutil info]
    - command: resetbtm|flushCache
      change: reset a system cache
      examples: [sfltool resetbtm]

networkQuality:
  switches: -v -s -c
  values: -I
  closed: true
  read: probe the network
  examples: [networkQuality -v]

pluginkit:
  switches: -m -v -A -D
  values: -i -p
  closed: true
  rules:
    - with: -m
      read: show the system
      examples: [pluginkit -mv]

lsbom, GetFileInfo, afinfo, dyld_info:
  roles: {all: list}
  closed: true
  read: inspect a file
  examples: [GetFileInfo notes.txt]

asr:
  rules:
    - command: restore
      destroy: erase a device
      examples: [asr restore --source a.dmg --target /Volumes/b --erase]

purge, say, afplay:
  change: change this Mac
  examples: [purge]

textutil:
  style: go
  switches: -info
  closed: true
  roles: {all: print}
  rules:
    - with: -info
      read: show file details
      examples: [textutil -info notes.rtf]
