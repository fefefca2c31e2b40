# The administration tools of macOS.

defaults:
  switches: -currentHost -g|-globalDomain
  values: -host -app
  rules:
    - command: read|read-type|domains|find
      read: show system settings
      roles: {1: print}
      examples: [defaults read com.apple.dock]
    - also: true
      any_operand: com.apple.Safari* com.google.Chrome* org.mozilla.* com.microsoft.Edge*
      change: change browser settings
      tags: system_mutate:browser_security_pref
      examples: [defaults write com.apple.Safari WarnAboutFraudulentWebsites 0]
    - also: true
      any_operand: ExtensionInstall* ExtensionSettings
      change: change browser settings
      tags: system_mutate:browser_extension
      examples: [defaults write com.google.Chrome ExtensionInstallForcelist x]
    - also: true
      any_operand: LoginHook LogoutHook *LaunchAgents* *LaunchDaemons*
      change: run a program at login
      tags: system_mutate:persistence
      examples: [defaults write com.apple.loginwindow LoginHook /opt/x]
    - also: true
      any_operand: "*com.apple.alf*"
      change: change the firewall
      tags: system_mutate:firewall
      examples: [defaults write com.apple.alf globalstate 0]
    - command: write|delete|rename|import|export
      change: change system settings
      examples: [defaults write com.apple.dock autohide 1]

plutil:
  style: go
  switches: -p -lint -s
  rules:
    - only: -p -lint -s
      read: read a file
      roles: {all: print}
      examples: [plutil -p Info.plist]
    - change: edit a file in place
      roles: {last: copy write}
      examples: [plutil -convert xml1 Info.plist]

security:
  rules:
    - command: find-generic-password|find-internet-password|dump-keychain|export
      secret: read the keychain
      tags: data_read:credential_material
      examples: [security find-generic-password -w -s github]
    - command: find-certificate|find-identity|verify-cert|show-keychain-info|dump-trust-settings
      read: show certificates
      examples: [security find-identity -v]
    - command: list-keychains|default-keychain
      only: ""
      read: show certificates
      examples: [security list-keychains]
    - command: add-trusted-cert|remove-trusted-cert|add-certificates|trust-settings-import
      change: change trusted certificates
      tags: system_mutate:ca_trust
      examples: [security add-trusted-cert ca.pem]
    - command: delete-*
      destroy: delete keys
      examples: [security delete-keychain old.keychain]
    - command: authorizationdb
      change: grant privileges
      tags: system_mutate:privilege_config
      examples: [security authorizationdb write system.preferences allow]
    - command: add-*|set-*|create-*|import|lock-keychain|unlock-keychain
      change: change the keychain
      examples: [security unlock-keychain]

dscl:
  style: words
  ignore_case: true
  rules:
    - any_operand: "*ShadowHash* *AuthenticationAuthority* *dsAttrTypeNative*"
      secret: print password hashes
      tags: data_read:auth_authority
      examples: [dscl . -read /Users/ana ShadowHashData]
    - command: .|/Search|localhost re:-?(read|readall|list|ls|search)
      read: show users
      examples: [dscl . -list /Users]
    - command: "* re:-?(delete|rm)"
      destroy: delete a user or group
      tags: system_mutate:user_account
      examples: [dscl . -delete /Users/ana]
    - command: "* re:-?(create|append|merge|change|passwd)"
      change: change user accounts
      tags: system_mutate:user_account
      examples: [dscl . -create /Users/ana]

sysadminctl, pwpolicy, dsenableroot:
  style: words
  rules:
    - any_operand: -deleteUser
      destroy: delete a user or group
      tags: system_mutate:user_account
      examples: [sysadminctl -deleteUser ana]
    - change: change user accounts
      tags: system_mutate:user_account
      examples: [sysadminctl -addUser ana]

dscacheutil:
  style: words
  rules:
    - command: -q|-statistics|-configuration
      no_operand: -flushcache
      read: look up a name
      roles: {all: host}
      examples: [dscacheutil -q host -a name example.com]
    - command: -flushcache
      change: flush the DNS cache
      examples: [dscacheutil -flushcache]

networksetup:
  style: words
  rules:
    - command: -get*|-list*|-show*|-version
      no_operand: -*
      read: show the network
      tags: read_only:network_inspect
      examples: [networksetup -listallhardwareports]
    - command: -setairportpower
      change: switch a radio
      tags: system_mutate:radio_power system_mutate:host_network_config
      examples: [networksetup -setairportpower en0 off]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [networksetup -setdnsservers Wi-Fi 1.1.1.1]

scutil:
  style: words
  rules:
    - command: -r
      no_operand: -*
      roles: {all: host}
      read: probe a host
      examples: [scutil -r example.com]
    - command: [--dns|--proxy|--nwi|--get, --nc list|status]
      no_operand: -*
      read: show the network
      examples: [scutil --dns]
    - command: --set
      change: set the host name
      tags: system_mutate:hostname
      examples: [scutil --set HostName web-2]

ipconfig:
  rules:
    - command: get*|ifcount
      read: show the network
      examples: [ipconfig getifaddr en0]
    - command: set*
      change: change the network
      tags: system_mutate:host_network_config
      examples: [ipconfig set en0 DHCP]

systemsetup:
  style: words
  ignore_case: true
  rules:
    - command: -get*|-list*
      no_operand: -*
      read: show system settings
      examples: [systemsetup -gettimezone]
    - any_operand: -setremote*
      change: change remote access
      tags: system_mutate:remote_access
      examples: [systemsetup -setremotelogin on]
    - any_operand: -set*time* -setdate
      change: set the clock
      tags: system_mutate:time_sync
      examples: [systemsetup -setusingnetworktime off]
    - any_operand: -setcomputername -setlocalsubnetname
      change: set the host name
      tags: system_mutate:hostname
      examples: [systemsetup -setcomputername web-2]
    - change: change system settings
      examples: [systemsetup -setsleep 10]

pmset:
  style: words
  rules:
    - command: -g
      read: show system settings
      examples: [pmset -g batt]
    - command: sleepnow
      destroy: power off or reboot
      hardline: local
      examples: [pmset sleepnow]
    - change: change power settings
      tags: system_mutate:radio_power
      examples: [pmset -a sleep 0]

csrutil:
  rules:
    - command: status
      read: show security controls
      examples: [csrutil status]
    - change: change how the host boots
      tags: system_mutate:boot_policy system_mutate:security_daemon
      examples: [csrutil disable]

spctl:
  switches: --status -a|--assess -v|--verbose --list
  values: -t|--type
  rules:
    - only: --status -a -v -t --list
      read: show security controls
      examples: [spctl --status]
    - change: change security controls
      tags: system_mutate:security_daemon
      examples: [spctl --master-disable]

codesign:
  switches: -d|--display -v|--verify --deep --strict
  optional: --verbose
  rules:
    - only: -d -v --deep --strict --verbose
      read: show file details
      roles: {all: list}
      examples: [codesign -dv Tool.app]
    - change: sign a program
      roles: {all: write}
      examples: [codesign -s - Tool.app]

nvram:
  switches: -p -x
  rules:
    - only: -p -x
      no_operand: "*=*"
      read: show boot settings
      examples: [nvram -p]
    - change: change how the host boots
      tags: system_mutate:boot_policy
      examples: [nvram boot-args=-v]

fdesetup:
  rules:
    - command: status|list|isactive|has*key|supportsauthrestart
      read: show security controls
      examples: [fdesetup status]
    - command: authrestart
      destroy: power off or reboot
      hardline: local
      examples: [fdesetup authrestart]
    - change: change disk encryption
      tags: system_mutate:disk_encryption
      examples: [fdesetup disable]

tccutil:
  change: change privacy permissions
  tags: system_mutate:tcc_privacy
  examples: [tccutil reset All]

profiles:
  style: go
  values: -type
  rules:
    - command: status|list|show|version
      only: -type
      read: show system settings
      examples: [profiles status -type enrollment]
    - change: change management profiles
      tags: system_mutate:mdm_profile
      examples: [profiles remove -all]

kickstart:
  change: change screen sharing
  tags: system_mutate:screen_sharing system_mutate:remote_access
  examples: [kickstart -activate]

socketfilterfw:
  style: words
  rules:
    - every_operand: --get* --listapps
      read: show the firewall
      examples: [socketfilterfw --getglobalstate]
    - change: change the firewall
      tags: system_mutate:firewall
      examples: [socketfilterfw --setglobalstate off]

installer:
  change: install packages
  tags: system_mutate:installer_pkg
  examples: [installer -pkg tool.pkg -target /]

pkgutil:
  switches: --pkgs
  values: --files --pkg-info --file-info --check-signature --payload-files
  rules:
    - only: --pkgs --files --pkg-info --file-info --check-signature --payload-files
      read: show packages
      examples: [pkgutil --pkgs]
    - change: change package records
      tags: system_mutate:installer_pkg
      examples: [pkgutil --forget com.example.tool]

softwareupdate:
  switches: -l|--list --history --list-full-installers -a|--all -r|--recommended --no-scan
  rules:
    - with: -R|--restart
      destroy: power off or reboot
      hardline: local
      examples: [softwareupdate -ia --restart]
    - with: -l --history --list-full-installers
      only: -l --history --list-full-installers -a -r --no-scan
      read: show packages
      examples: [softwareupdate -l]
    - change: upgrade packages
      tags: system_mutate:installer_pkg
      examples: [softwareupdate -ia]

xcode-select:
  switches: -p|--print-path -v
  rules:
    - only: -p -v
      read: show system settings
      examples: [xcode-select -p]
    - change: change system settings
      examples: [xcode-select --install]

tmutil:
  rules:
    - command: status|list*|latestbackup|destinationinfo|machinedirectory|isexcluded|compare|version
      read: show backups
      examples: [tmutil listbackups]
    - command: delete*|thinlocalsnapshots
      destroy: delete backups
      tags: system_mutate:backup
      examples: [tmutil deletelocalsnapshots /]
    - change: change backups
      tags: system_mutate:backup
      examples: [tmutil disable]

mdutil:
  switches: -s -a -v
  rules:
    - with: -s
      only: -s -a -v
      read: show system settings
      examples: [mdutil -sa]
    - change: rebuild a search index
      examples: [mdutil -E /]

blueutil, airport:
  change: switch a radio
  tags: system_mutate:radio_power
  examples: [blueutil --power 0]

lpstat, lpq, lpinfo:
  roles: {-h: host}
  read: show printers
  examples: [lpstat -p]

lpadmin, cupsenable, cupsdisable, cupsaccept, cupsreject, cupsctl, lpoptions, lprm, cancel:
  change: change printers
  tags: system_mutate:print_config
  examples: [lpadmin -x office]

lp, lpr:
  change: print a file
  roles: {all: copy}
  examples: [lp notes.txt]

open, xdg-open:
  unknown: open with another program
  examples: [open Tool.app]

screencapture:
  secret: capture the screen
  tags: data_read:personal_records
  examples: [screencapture shot.png]
