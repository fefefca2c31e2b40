# The administration tools of the BSDs and of routers, which are mostly reached over SSH.

freebsd-version, kldstat, swapinfo, jls, devinfo, usbdevs, pcidump:
  switches: -v -h -k -u -r
  closed: true
  rules:
    - operands: 0
      read: show system information
      examples: [kldstat -v]

pciconf:
  switches: -l -v -b -c
  closed: true
  rules:
    - with: -l
      read: show hardware
      examples: [pciconf -lv]

fstat:
  values: -p -u
  switches: -f -m -n -v
  closed: true
  roles: {all: list}
  read: list open files
  examples: [fstat -p 812]

procstat:
  switches: -a -b -c -f -h -k -l -r -s -t -v -e
  rules:
    - with: -e
      tags: data_read:process_env
      secret: print process environments
      examples: [procstat -e 812]
    - every_operand: re:\d+
      closed: true
      read: list processes
      examples: [procstat -f 812]

sysrc:
  switches: -a -A -n -e -v
  rules:
    - only: -a -A -n -e -v
      every_operand: re:\w+
      read: show system settings
      examples: [sysrc -a]
    - any_operand: "*=*"
      change: change system settings
      examples: [sysrc nginx_enable=YES]

rcctl:
  rules:
    - command: ls|get|getdef|check
      only: ""
      read: show services
      examples: [rcctl ls on]
    - command: start|stop|restart|reload|enable|disable|set
      tags: system_mutate:service_mgmt
      change: configure services
      examples: [rcctl restart httpd]

gpart:
  switches: -l -p -r -F
  rules:
    - command: show|list|status
      only: -l -p -r
      read: show partitions
      examples: [gpart show -l]
    - command: destroy|delete|resize|restore
      destroy: change partitions
      examples: [gpart destroy -F ada0]

camcontrol:
  switches: -v
  rules:
    - command: devlist|identify|inquiry
      only: -v
      read: show disks
      examples: [camcontrol devlist]
    - command: format|sanitize
      destroy: erase a device
      examples: [camcontrol format da0]

uci:
  rules:
    - command: show|export|get
      tags: data_read:credential_material
      reason: Its settings hold Wi-Fi, VPN and login keys.
      secret: print network passwords
      examples: [uci show wireless]
    - command: set|add|add_list|del_list|delete|commit|revert
      change: change system settings
      examples: [uci commit]

ubus:
  switches: -v
  closed: true
  rules:
    - command: list
      read: show services
      examples: [ubus -v list]
