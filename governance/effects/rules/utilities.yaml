# Small tools that look things up, or show a file in another form.

perror, errno, ascii, manpath, infocmp, xdg-user-dir, pkaction, ischroot, locale-check, resolveip:
  rules:
    - program: infocmp
      with: -A -B
      unknown: unchecked arguments
      examples: [infocmp -A terms xterm]
    - read: look something up
      examples: [errno 2, manpath]

figlet, toilet, banner, cowsay, cowthink, fortune, ddate, primes, rig, apg, xkcdpass, diceware, uuid, uuidparse, ulid:
  switches: -c -k -s -t -l
  values: -n -m -w
  closed: true
  rules:
    - program: xkcdpass|fortune|diceware
      operands: 0
      only: -n -s
      read: print text
      examples: [fortune -s]
    - program: figlet|toilet|banner|cowsay|cowthink|ddate|primes|rig|apg|uuid|uuidparse|ulid
      read: print text
      examples: [figlet ready]

tldr, cheat:
  values: -p|--platform
  closed: true
  read: show help
  examples: [tldr tar]

info:
  switches: -w|--where -a|--all --subnodes -O|--usage
  values: -k|--apropos
  closed: true
  rules:
    - no_operand: "*/*|*(*"
      read: show help
      examples: [info coreutils]

compgen:
  switches: -a -b -c -k -v -e -u -g -s -j -d -f
  values: -A
  closed: true
  read: look something up
  examples: [compgen -c]

chardet, chardetect, uchardet, encguess, isutf8, zipdetails, lzmainfo, isosize, tiffinfo:
  switches: -v -l -q
  closed: true
  roles: {all: print}
  read: inspect a file
  examples: [chardet report.csv]

ptx, colcrt, ul, lolcat, ccze, diffstat, wdiff, dwdiff, icdiff, difft, lzcmp, lzdiff, xzcmp, bzcmp, lzmore:
  switches: -A -n -s -w -1 -2 -3 -c -i
  closed: true
  roles: {all: search}
  read: read a file
  examples: [wdiff old.txt new.txt]

lzgrep, lzegrep, lzfgrep, xzegrep, xzfgrep, bzegrep, bzfgrep, pcregrep, pcre2grep, pdfgrep:
  switches: -i -n -c -l -v -w -o -h -H -E -F -M -q
  values: -A -B -C -m
  closed: true
  roles: {2+: print}
  rules:
    - no_operand: "*(?C*"
      read: search text
      examples: [pcregrep -M error app.log]

in2csv, xlsx2csv, catdoc, antiword, odt2txt, html2text, tsv-pretty, jsonlint, json_verify, json_reformat:
  closed: true
  rules:
    - operands: 0-1
      no_operand: "*://*"
      roles: {1: print}
      read: read a file
      examples: [in2csv costs.xlsx]

jc:
  rules:
    - operands: 0
      read: filter text
      examples: [jc --df -p]

xmlstarlet:
  rules:
    - command: el|fo|elements|format
      only: -a -u
      switches: -a -u
      no_operand: "*://*"
      roles: {all: print}
      read: read a file
      examples: [xmlstarlet el pom.xml]

addr2line, checksec, scanelf, lddtree, pahole, dwarfdump, eu-readelf, eu-nm, javap, jdeps:
  switches: -f -C -i -p -s -v -a -c -h -l -d
  closed: true
  roles: {all: print, all=@*: print, -e|--exe|--file: print}
  read: inspect a program
  examples: [addr2line -f -e app 0x4005d0]

jfr:
  values: --events --categories
  switches: --json
  rules:
    - command: summary|metadata
      roles: {all: list}
      closed: true
      read: inspect a program
      examples: [jfr summary app.jfr]

rimraf:
  destroy: recursive delete
  roles: {all: wipe}
  examples: [rimraf build]

hardlink, rdfind, rmlint, detox, convmv, recode, mogrify, optipng, jpegoptim, savelog:
  change: edit a file in place
  roles: {all: write}
  examples: [hardlink backups]

gio:
  rules:
    - command: list|info|tree
      no_operand: "*://*"
      roles: {all: list}
      read: list files
      examples: [gio info notes.txt]
    - command: remove|trash
      destroy: delete files
      roles: {all: delete}
      examples: [gio remove notes.txt]

gsettings, dconf, xdg-mime, xdg-settings:
  rules:
    - command: reset-recursively|reset
      destroy: reset desktop settings
      examples: [dconf reset -f /org/gnome/]
    - command: get|read|list|list-*|dump|range|describe|query|check
      only: ""
      read: show desktop settings
      examples: [gsettings list-schemas]
    - command: set|write|load|default
      change: change desktop settings
      examples: [gsettings set org.gnome.desktop.session idle-delay 0]

lastlog2, wtmpdb:
  values: -u|--user -n|--limit -b|--before -t|--time -s|--since
  closed: true
  rules:
    - operands: 0
      read: show users
      examples: [lastlog2 -u ana]
    - command: last|boottime
      read: show users
      examples: [wtmpdb last -n 5]

aide:
  switches: -C|--check -D|--config-check -i|--init -u|--update
  rules:
    - with: -i -u
      change: rewrite the integrity database
      examples: [aide --update]
    - with: -C -D
      closed: true
      read: check files
      examples: [aide --check]

ntptime, adjtimex, ntptrace, ntpdig:
  switches: -p|--print -n
  closed: true
  rules:
    - program: ntptime|adjtimex
      operands: 0
      read: show the clock
      examples: [adjtimex --print]
    - program: ntptrace|ntpdig
      only: -n
      roles: {1: host}
      read: show the clock
      examples: [ntpdig pool.ntp.org]

iptables-translate, ip6tables-translate, ebtables-save, arptables-save, ip6tables-nft-save, ip6tables-legacy-save:
  unsafe: -M --modprobe -f --file
  read: show the firewall
  examples: [iptables-translate -A INPUT -j DROP]

ctstat, rtstat, rtacct, ipmaddr, iptunnel:
  rules:
    - operands: 0
      only: ""
      read: show the network
      examples: [rtstat]

squid:
  values: -k
  rules:
    - with: -k=parse|check
      only: -k
      read: check a server's configuration
      examples: [squid -k parse]
    - with: -k=reconfigure|rotate|shutdown|kill
      change: configure services
      examples: [squid -k reconfigure]

gpgconf:
  switches: --list-dirs --list-components --check-programs
  rules:
    - with: --kill --reload --launch
      change: configure services
      examples: [gpgconf --kill all]
    - with: --list-dirs --list-components
      closed: true
      read: look something up
      examples: [gpgconf --list-dirs]

gpgv, signify, minisign:
  switches: -V -v -q
  roles: {all: list, --keyring: list, -p: list, -m: list, -x: list}
  closed: true
  rules:
    - program: gpgv
      read: verify a signature
      examples: [gpgv release.sig release]
    - with: -V
      read: verify a signature
      examples: [minisign -V -m release -p key.pub]
