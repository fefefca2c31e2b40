# Looking at the network, probing it and configuring it.

# Objects and verbs may be cut to one letter, and `ip link s` is `set` where `ip addr s` is `show`.
ip:
  style: go
  values: -f|-family -n|-netns -l|-loops -rc|-rcvbuf
  switches: -4 -6 -0 -s|-stats|-statistics -d|-details -o|-oneline -r|-resolve -j|-json -p|-pretty -br|-brief -c|-color
    -col -h|-human -t|-timestamp -ts|-tshort -a|-all -N|-Numeric
  closed: true
  rules:
    - with: -a
      any_operand: re:e(x(ec?)?)?
      unknown: run a program
      examples: [ip -all netns exec ss -tln]
    - command: [netns|netn|net exec|exe|ex|e *, vrf exec *]
      flags_end: 1
      read: run in a network namespace
      roles: {all: command}
      examples:
        read: [ip netns exec blue ss -tln]
        destroy: [ip netns exec blue rm -r data]
    - command: xfrm|x state|s
      secret: print IPsec keys
      tags: data_read:credential_material
      examples: [ip xfrm state]
    - command: monitor|mon
      no_operand: file
      read: show the network
      tags: read_only:network_inspect
      examples: [ip monitor route]
    - operands: 1
      read: show the network
      tags: read_only:network_inspect
      examples: [ip a, ip -br -c link, ip route]
    - command: "* show|sho|sh|list|lis|li|ls|lst|l|get|ge|g|help|identify|pids|list-id|save|xstats|afstats"
      computed: any
      read: show the network
      tags: read_only:network_inspect
      examples: [ip addr show dev eth0, ip route get 10.0.0.1, ip -s link ls]
    - command:
        - a|ad|addr|address|r|ro|route|n|neigh|neighbor|neighbour|ru|rule|m|maddr|maddress s
        - xfrm policy show|list
      read: show the network
      tags: read_only:network_inspect
      examples: [ip a s]
    - command: re:(net|v).* re:e.*
      unknown: run a program
      examples: [ip v e blue ss]
    - command: "* flush|flus|flu|fl|f"
      change: flush network settings
      tags: system_mutate:host_network_config
      examples: [ip route flush cache]
    - command: l|li|link|netns delete|del|d
      destroy: delete a network interface
      tags: system_mutate:host_network_config
      examples: [ip link delete br0]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [ip link set eth0 down, ip l s eth0 down, ip route add default via 10.0.0.1]

tc, bridge, devlink, rdma:
  style: go
  switches: -s|-stats -d|-details -j|-json -p|-pretty -g -c -r
  values: -n|-netns
  closed: true
  rules:
    - command: exec|e
      unknown: run a program
      examples: [tc exec bpf import x run sh]
    - operands: 1
      read: show the network
      tags: read_only:network_inspect
      examples: [tc qdisc]
    - command: "* show|list|ls|get|info"
      read: show the network
      tags: read_only:network_inspect
      examples: [tc -s qdisc show dev eth0]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [tc qdisc add dev eth0 root netem delay 100ms]

ss:
  values: -f|--family -A|--query -N|--net
  roles: {-D|--diag: write, -F|--filter: print}
  rules:
    - with: -K|--kill
      change: close connections
      examples: [ss -K dst 10.0.0.9]
    - read: show connections
      tags: read_only:network_inspect
      examples: [ss -tulpn, ss -tan state established '( dport = :5432 )']

netstat, sockstat, nettop, ipcalc, sipcalc, lnstat, nstat, ifstat:
  computed: any
  read: show connections
  tags: read_only:network_inspect
  examples: [netstat -tulpn, netstat -rn]

iftop, nload, bmon:
  language: unnamed.keystrokes
  read: show connections
  tags: read_only:network_inspect
  examples: [iftop -t -s 5]

vnstat:
  switches: -d|--days -h|--hours -m|--months -y|--years -t|--top -5|--fiveminutes -hg|--hoursgraph -l|--live -s|--short
    -tr|--traffic -q|--query --json --xml --oneline --iflist
  values: -i|--iface -b|--begin -e|--end --limit
  closed: true
  read: show the network
  examples: [vnstat -d -i eth0]

ifconfig, iwconfig:
  style: words
  rules:
    - operands: 0-1
      read: show the network
      tags: read_only:network_inspect
      examples: [ifconfig -a, ifconfig eth0]
    - command: -a|-v|-s|-l|-m|-L
      operands: 1
      every_operand: "*[0-9]* lo"
      read: show the network
      tags: read_only:network_inspect
      examples: [ifconfig -v en0]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [ifconfig eth0 down]

route:
  switches: -n|--numeric -e|--extend -v|--verbose -4 -6 -C -F
  values: -A
  rules:
    - operands: 0
      closed: true
      read: show the network
      tags: read_only:network_inspect
      examples: [route -n]
    - command: get|show|monitor
      only: -n -v
      read: show the network
      roles: {all: host}
      examples: [route -n get default]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [route add default gw 10.0.0.1]

arp, ndp:
  switches: -a -n|--numeric -e -v|--verbose -l
  values: -i|--device
  rules:
    - only: -a -n -e -v -l -i
      read: show the network
      roles: {all: host}
      tags: read_only:network_inspect
      examples: [arp -an]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [arp -d 10.0.0.9]

ifup, ifdown, dhclient, dhcpcd, vconfig, ifenslave:
  unsafe: -sf -c|--script
  change: change the network
  tags: system_mutate:host_network_config
  examples: [ifdown eth0]

brctl:
  rules:
    - command: show*
      read: show the network
      examples: [brctl show]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [brctl addbr br0]

ethtool:
  switches: -i|--driver -S|--statistics -k|--show-features|--show-offload -g|--show-ring -c|--show-coalesce
    -a|--show-pause -l|--show-channels -m|--dump-module-eeprom|--module-info -T|--show-time-stamping -P|--show-permaddr
    -x|--show-rxfh-indir|--show-rxfh -n|-u|--show-nfc|--show-ntuple --show-eee --show-fec --show-priv-flags
    --phy-statistics --json -I
  rules:
    - only: -i -S -k -g -c -a -l -m -T -P -x -n --show-eee --show-fec --show-priv-flags --phy-statistics --json -I
      read: show the network
      tags: read_only:network_inspect
      examples: [ethtool eth0, ethtool -S eth0]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [ethtool -K eth0 tso off]

nmcli:
  values: -f|--fields -g|--get-values -m|--mode -c|--colors -e|--escape -w|--wait
  switches: -t|--terse -p|--pretty -a|--ask --active
  rules:
    - with: -s|--show-secrets
      secret: print network passwords
      tags: data_read:credential_material
      examples: [nmcli -s connection show home]
    - any_operand: show-p*
      secret: print network passwords
      tags: data_read:credential_material
      examples: [nmcli device wifi show-password]
    - operands: 0-1
      read: show the network
      tags: read_only:network_inspect
      examples: [nmcli device]
    - command:
        - "* show|sho|sh|status|st|list|permissions|p|connectivity|monitor"
        - c|con|conn|connection|g|general s
        - d|dev|device wifi|w|lldp list|l
      read: show the network
      tags: read_only:network_inspect
      examples: [nmcli connection show --active]
    - command: [d|dev|device|r|radio wifi|w|wwan|all|a|lldp|s, g|general hostname|h|logging|l, n|networking c]
      operands: 0
      read: show the network
      examples: [nmcli dev wifi]
    - command: r|radio
      change: switch a radio
      tags: system_mutate:radio_power
      examples: [nmcli radio wifi off]
    - command: g|general hostname
      change: set the host name
      tags: system_mutate:hostname
      examples: [nmcli general hostname web-2]
    - command: c|con|conn|connection delete|del
      destroy: delete a network profile
      tags: system_mutate:host_network_config
      examples: [nmcli con delete office]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [nmcli con up office]

networkctl:
  switches: --no-pager -a -l -s
  rules:
    - operands: 0
      read: show the network
      examples: [networkctl]
    - command: list|status|lldp|label
      read: show the network
      examples: [networkctl status eth0]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [networkctl reconfigure eth0]

netplan:
  rules:
    - command: status|info
      read: show the network
      examples: [netplan status]
    - command: get
      unknown: show network profiles
      reason: They can hold Wi-Fi and VPN keys.
      examples: [netplan get]
    - command: apply|try|set|generate|rebind
      change: change the network
      tags: system_mutate:host_network_config
      examples: [netplan apply]

resolvectl:
  switches: --no-pager -4 -6
  values: -t|--type -i|--interface
  rules:
    - operands: 0
      read: show the network
      examples: [resolvectl]
    - command: status|statistics|show-cache|show-server-state
      read: show the network
      examples: [resolvectl status]
    - command: query|service
      read: look up a name
      roles: {all: host}
      tags: network_probe:dns
      examples: [resolvectl query example.com]
    - command: dns|domain|default-route|llmnr|mdns|dnssec|dnsovertls
      operands: 0-1
      read: show the network
      examples: [resolvectl dns]
    - command: flush-caches|reset-*
      change: flush the DNS cache
      examples: [resolvectl flush-caches]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [resolvectl dns eth0 1.1.1.1]

iw:
  rules:
    - command: [dev * link|info, dev * station|survey dump, reg get, dev|phy|list]
      operands: 0
      read: show the network
      examples: [iw dev wlan0 link]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [iw dev wlan0 disconnect]

rfkill:
  rules:
    - operands: 0
      read: show the network
      examples: [rfkill]
    - command: list
      read: show the network
      examples: [rfkill list]
    - change: switch a radio
      tags: system_mutate:radio_power
      examples: [rfkill block all]

wg:
  rules:
    - any_operand: showconf dump private-key preshared-keys genkey genpsk
      secret: print VPN keys
      tags: data_read:credential_material
      examples: [wg showconf wg0]
    - operands: 0
      read: show the network
      examples: [wg]
    - command: show
      read: show the network
      examples: [wg show wg0]
    - command: set|setconf|addconf|syncconf
      change: change the network
      tags: system_mutate:host_network_config
      examples: [wg set wg0 listen-port 51820]

wg-quick, openvpn:
  unknown: start or stop a VPN
  reason: Its configuration can hold scripts.
  tags: system_mutate:host_network_config
  examples: [wg-quick up wg0]

tailscale:
  rules:
    - command: status
      without: --web
      read: show the network
      examples: [tailscale status]
    - command: ip|netcheck|version|whois|ping
      read: show the network
      examples: [tailscale netcheck]
    - command: serve|funnel
      change: open a tunnel
      tags: network_exfil:ssh_tunnel system_mutate:remote_access
      examples: [tailscale funnel 8080]
    - command: up|down|set|login|logout|switch
      change: change the network
      tags: system_mutate:host_network_config
      examples: [tailscale down]

ngrok, cloudflared, chisel, frpc, sshuttle, autossh:
  unknown: open a tunnel
  tags: network_exfil:ssh_tunnel
  examples: [ngrok http 8080]

conntrack:
  switches: -L|--dump -S|--stats -C|--count -E|--event -G|--get -n|--src-nat -g|--dst-nat
  values: -p|--proto -s|--orig-src|--src -d|--orig-dst|--dst -f|--family -o|--output -e|--event-mask --sport --dport
    --state
  rules:
    - only: -L -S -C -E -G -e -n -g -p -s -d -f -o --sport --dport --state
      read: show connections
      examples: [conntrack -L -p tcp]
    - change: close connections
      tags: system_mutate:firewall
      examples: [conntrack -F]

ipvsadm:
  switches: -L|-l|--list -n|--numeric -c --stats --rate --timeout -S|--save
  rules:
    - only: -L -n -c --stats --rate --timeout -S
      read: show the network
      examples: [ipvsadm -Ln]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [ipvsadm -C]

ovs-vsctl:
  style: words
  rules:
    - command: show|list*|get*|find|br-exists|port-to-br
      no_operand: --*
      read: show the network
      examples: [ovs-vsctl show]
    - change: change the network
      tags: system_mutate:host_network_config
      examples: [ovs-vsctl del-br br0]

birdc, birdc6:
  rules:
    - command: show
      no_operand: re:(?s).*\n.*
      read: show the network
      examples: [birdc show protocols]

dig, kdig, drill, delv:
  values: -t -c -p -b -y
  roles: {all: host, -q: host, -x: host, -k: list}
  unsafe: -f
  read: look up a name
  tags: network_probe:dns
  examples:
    read: [dig +short example.com A, dig @8.8.8.8 -x 10.0.0.1]
    unknown: [dig -f names.txt]

host:
  values: -t -c -W -R -N -p
  roles: {all: host}
  read: look up a name
  tags: network_probe:dns
  examples: [host -t mx example.com]

# With no name it looks up each line of its input.
nslookup:
  style: words
  roles: {all: host}
  tags: network_probe:dns
  rules:
    - no_operand: "-"
      any_operand: re:[^-].*
      read: look up a name
      examples: [nslookup -type=mx example.com]

nsupdate:
  change: change DNS records
  roles: {all: input}
  remote: true
  examples: [nsupdate changes.txt]

whois:
  values: -p
  roles: {all: host, -h|--host: host}
  unsafe: -p|--port -h=*:*
  read: look up a name
  tags: network_probe:whois
  examples: [whois example.com]

ping, ping6, ping4:
  values: -c -i -W -w -s -I -M -m -Q -p
  switches: -n -q -4 -6 -D -O -v -a -b
  roles: {all: host}
  tags: network_probe:icmp
  rules:
    - with: -f
      change: generate load
      examples: [ping -f db.internal]
    - read: probe a host
      examples: [ping -c 3 db.internal]

fping:
  values: -c|--count -C -t|--timeout -r|--retry -i|--interval -p|--period -b -I
  switches: -a|--alive -u|--unreach -g|--generate -q|--quiet -s|--stats -e|--elapsed -l|--loop -4 -6 -A -d -n -D
  closed: true
  roles: {all: host}
  tags: network_probe:icmp
  rules:
    - operands: 1+
      read: probe a host
      examples: [fping -a -g 10.0.0.0/24]

arping:
  values: -c -I -w
  switches: -D -f -b -q
  closed: true
  roles: {all: host}
  read: probe a host
  tags: network_probe:icmp
  examples: [arping -c 2 -I eth0 10.0.0.1]

traceroute, traceroute6, tracepath, tracepath6, tcptraceroute, mtr:
  values: -m -p -q -c -i -f -P|--port
  roles: {all: host}
  unsafe: -F|--filename
  read: trace a route
  tags: network_probe:trace
  examples: [traceroute -n example.com, mtr -rwc 10 example.com]

nc, ncat, netcat:
  values: -w|--wait -i -p -s
  switches: -z -v|--verbose -n -u|--udp -4 -6 -l|--listen -k -N
  unsafe: -e|--exec -c|--sh-exec --lua-exec -x --proxy
  rules:
    - with: -l
      unknown: listen on a port
      tags: network_bind
      examples: [nc -l 8080]
    - with: -z
      only: -z -v -n -u -4 -6 -w
      read: check a port
      roles: {1: host}
      tags: network_probe:port_scan
      examples: [nc -zv -w 3 db.internal 5432]
    - unknown: open a raw connection
      roles: {1: host}
      tags: network_exfil:file_transfer_outbound
      reason: What it sends could be any command to that server.
      examples: [nc cache 6379]

telnet, socat, websocat:
  unknown: open a raw connection
  reason: What it sends could be any command to that server.
  examples: [telnet cache 6379]

nmap:
  style: exact
  values: -p --top-ports --exclude --host-timeout --max-retries --min-rate --max-rate --version-intensity --script -e -T
  switches: -sS -sT -sU -sV -sn -sP -sL -sA -Pn -PE -PR -n -R -r -F -O -v -d -6 --version-light --osscan-guess --open
    --reason --traceroute
  roles: {all: host, -oN: write, -oX: write, -oG: write, -oA: write}
  unsafe: --script=re:(?!(ssl-cert|ssl-enum-ciphers|banner)$).*
  closed: true
  read: scan ports
  tags: network_probe:port_scan
  examples:
    read: ["nmap -Pn -p 22,443 10.0.0.9"]
    change: [nmap -oN scan.txt 10.0.0.9]
    unknown: [nmap --script ./x.nse 10.0.0.9]

masscan, zmap, hping3, nping, arp-scan:
  unknown: scan ports
  tags: network_probe:port_scan
  examples: [masscan -p80 10.0.0.0/8]

tcpdump:
  values: -i|--interface -c -s -C -G -W -B -Q -y -Z
  switches: -n -v -q -e -t -l -p -S -N -U -K -A -X -x -d -f -O -D|--list-interfaces -L --count --micro --nano --number
    --immediate-mode
  closed: true
  roles: {-w: write, -r: list, -F: print}
  rules:
    - with: -A -X -x -v -w=-|/dev/std*|/dev/fd/*
      secret: print packet contents
      reason: Traffic can carry passwords and tokens.
      examples: [tcpdump -A port 80]
    - read: capture packet headers
      tags: read_only:network_inspect
      examples:
        read: [tcpdump -nn -i eth0 -c 20 port 5432]
        change: [tcpdump -w trace.pcap]
        unknown: [tcpdump -G 1 -z ./x]

tshark:
  values: -i -c -f -Y -a -T -e -E -z
  switches: -n -q -l -D -V -x
  closed: true
  roles: {-w: write, -r: list}
  rules:
    - with: -V -x -T -w=-|/dev/std*|/dev/fd/* -z=follow*|credentials*
      secret: print packet contents
      examples: [tshark -V -r trace.pcap]
    - read: capture packet headers
      examples: [tshark -r trace.pcap -Y dns]

ngrep, tcpflow:
  secret: print packet contents
  examples: [ngrep -d eth0 GET]

rpcinfo:
  switches: -p -s -t -u
  closed: true
  roles: {all: host}
  read: probe a host
  examples: [rpcinfo -p files]

snmpget, snmpwalk, snmpbulkwalk, snmpgetnext, snmptable:
  values: -v -c -u -l -a -A -x -X -O -t -r
  closed: true
  roles: {1: host}
  read: probe a host
  examples: [snmpwalk -v2c -c public switch1 system]

snmpset:
  change: change a network device
  remote: true
  examples: [snmpset -v2c -c private switch1 sysName.0 s core]

dog, doggo:
  values: -t|--type
  roles: {all: host, -n|--nameserver: host, -q|--query: host}
  tags: network_probe:dns
  rules:
    - no_operand: "*://*"
      read: look up a name
      examples: [dog example.com MX]

mii-tool:
  switches: -v|--verbose -w|--watch
  closed: true
  read: show the network
  examples: [mii-tool eth0]

lldpctl, iwgetid:
  values: -f
  switches: -r -a
  closed: true
  read: show the network
  examples: [lldpctl]

vtysh:
  values: -c|--command
  closed: true
  rules:
    - operands: 0
      with: -c=re:show\x20(ip|ipv6|bgp|interface|version|bfd)\b[\w\x20./:-]*
      read: show the network
      examples:
        read: [vtysh -c 'show bgp summary']
        unknown: [vtysh -c 'show ip route' -c 'clear bgp *']

ipsec:
  rules:
    - command: status|statusall|version|listcerts
      read: show the network
      examples: [ipsec statusall]
    - command: start|stop|restart|reload|update|up|down
      change: change the network
      tags: system_mutate:host_network_config
      examples: [ipsec restart]

bluetoothctl:
  rules:
    - command: list|show|devices|info
      read: show the network
      examples: [bluetoothctl devices]
    - command: power|connect|disconnect|pair|remove|discoverable
      change: switch a radio
      tags: system_mutate:radio_power
      examples: [bluetoothctl power off]
