# Displays, consoles, sound and cameras.

xprop:
  style: go
  values: -id -name
  switches: -root -notype
  closed: true
  read: show desktop settings
  examples: [xprop -root]

wmctrl:
  switches: -l -d -m -p -G -x
  closed: true
  read: show desktop settings
  examples: [wmctrl -lp]

xset:
  closed: true
  rules:
    - command: q
      operands: 0
      read: show desktop settings
      examples: [xset q]

setxkbmap:
  style: go
  switches: -query -print
  closed: true
  rules:
    - with: -query -print
      operands: 0
      read: show desktop settings
      examples: [setxkbmap -query]

fgconsole, dumpkeys, showconsolefont:
  closed: true
  read: show terminal settings
  examples: [fgconsole]

aplay, arecord:
  switches: -l|--list-devices -L|--list-pcms
  closed: true
  rules:
    - with: -l -L
      operands: 0
      read: show hardware
      examples: [aplay -l]

v4l2-ctl:
  values: -d|--device -C|--get-ctrl
  switches: -A|--list-devices --all -D|--info -l|--list-ctrls -L|--list-ctrls-menus --list-formats --list-formats-ext
  closed: true
  read: show hardware
  examples: [v4l2-ctl --list-devices]

edid-decode:
  switches: -c|--check -n|--native-resolution -p|--preferred-timings -s|--skip-hex-dump
  closed: true
  roles: {1: print, 2+: write}
  read: show hardware
  examples: [edid-decode -c monitor.bin]
