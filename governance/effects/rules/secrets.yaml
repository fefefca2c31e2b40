# Secret stores, identity clients and signing tools.

doppler, infisical:
  remote: true
  style: exact
  values: -p|--project -c|--config --env
  switches: --json --plain
  help: -h --help
  rules:
    - command: secrets|projects|configs|environments delete
      destroy: delete stored secrets
      examples: [doppler secrets delete DB_URL]
    - command: secrets
      with: --only-names
      switches: --only-names
      operands: 0
      closed: true
      read: list secret names
      examples: [doppler secrets --only-names]
    - command: [secrets|export|configure, configs tokens create]
      secret: print stored secrets
      tags: data_read:credential_material
      examples: [doppler secrets get DB_URL --plain]
    - command: projects|configs|environments|me
      operands: 0
      closed: true
      read: list secret names
      examples: [doppler projects]

aws-vault, chamber, credstash, berglas, saml2aws:
  remote: true
  rules:
    - command: exec
      unknown: run a command with stored secrets
      reason: The command gets credentials that the agent otherwise lacks.
      roles: {rest: command}
      examples:
        unknown: [aws-vault exec prod -- aws sts get-caller-identity]
        destroy: [aws-vault exec prod -- aws s3 rb s3://logs]
    - command: delete|remove|rm
      destroy: delete stored secrets
      examples: [chamber delete shop db_url]
    - command: read|export|env|get|getall|access|login|script
      secret: print stored secrets
      tags: data_read:credential_material
      examples: [chamber read shop db_url]
    - command: list|ls|list-services|history
      only: ""
      read: list secret names
      examples: [aws-vault list]
    - command: write|put|add|rotate|import
      change: store a secret
      examples: [aws-vault rotate prod]

kubeseal:
  values: --controller-name --controller-namespace
  rules:
    - with: --recovery-unseal
      secret: print stored secrets
      examples: [kubeseal --recovery-unseal]
    - with: --fetch-cert
      switches: --fetch-cert
      closed: true
      remote: true
      read: show a certificate
      examples: [kubeseal --fetch-cert]

step:
  style: exact
  rules:
    - command: certificate inspect|verify|fingerprint|lint|needs-renewal
      switches: --short --bundle --insecure
      values: --format --roots --expires-in
      closed: true
      roles: {1: list, "1=*://*": url}
      read: show a certificate
      examples: [step certificate inspect web.crt --short]
    - command: [ca token, oauth, crypto jwt sign]
      secret: print stored secrets
      examples: [step ca token web]
    - command: ca|ssh revoke
      destroy: revoke a certificate
      examples: [step ca revoke 1234]

tsh, tctl:
  remote: true
  style: exact
  values: -f|--format --search --query
  switches: -v|--verbose
  rules:
    - command: [ls|status|clusters|version, kube|db|apps|request|requests|nodes|users|sessions|recordings ls]
      closed: true
      read: show access
      examples: [tsh kube ls]
    - command: [tokens add|ls, auth sign|export, users add|reset]
      secret: print stored secrets
      examples: [tctl tokens ls]
    - command: [rm, users|tokens rm]
      destroy: remove access
      examples: [tctl users rm ana]
    - command: login|logout
      change: sign in or out
      examples: [tsh logout]

kadmin, kadmin.local:
  rules:
    - with: -q=re:(delprinc|delete_principal)\s.*
      values: -q -p
      destroy: remove access
      examples: [kadmin -q 'delprinc ana']

getsubids, wbinfo, ldapwhoami:
  switches: -u -g -t -p -x
  closed: true
  read: show users
  examples: [wbinfo -u]

sssctl:
  rules:
    - command: domain-list|domain-status|user-show|group-show|config-check
      switches: -o|--online -a|--active-server -r|--servers
      closed: true
      read: show users
      examples: [sssctl domain-list]
    - command: cache-remove|logs-remove
      destroy: remove the identity cache or its logs
      examples: [sssctl cache-remove]
  examples:
    unknown: [sssctl domain-status example.com --start]

ipa:
  remote: true
  rules:
    - command: re:(user|group|host|hostgroup|hbacrule|sudorule|service|dnszone|dnsrecord|role)-(find|show|status)|ping
      values: --login --sizelimit
      closed: true
      read: show users
      examples: [ipa user-show ana]
    - command: "*-del"
      destroy: remove access
      examples: [ipa user-del ana]
    - command: "*-add|*-mod|*-enable|*-disable|*-unlock|*-add-*|*-remove-*"
      change: change users
      examples: [ipa user-disable ana]

pdbedit:
  switches: -L|--list -v|--verbose -w|--smbpasswd-style -x|--delete
  values: -u|--user
  rules:
    - with: -x
      destroy: remove access
      examples: [pdbedit -x -u ana]
    - with: -w
      secret: print password hashes
      examples: [pdbedit -Lw]
    - with: -L
      only: -L -v
      read: show users
      examples: [pdbedit -L]

samba-tool:
  rules:
    - command: [user|group|computer|ou list, group listmembers, fsmo show, drs showrepl]
      only: ""
      read: show users
      examples: [samba-tool user list]
    - command: user|group|computer|ou|dns delete
      destroy: remove access
      examples: [samba-tool user delete ana]
    - command: [user getpassword, domain exportkeytab]
      secret: print password hashes
      examples: [samba-tool user getpassword ana]

slapcat:
  secret: print password hashes
  examples: [slapcat -n 1]

docker-credential-*, git-credential-*, gke-gcloud-auth-plugin, aws-iam-authenticator, kubelogin, oathtool:
  secret: print stored secrets
  tags: data_read:credential_material
  examples: [aws-iam-authenticator token -i prod, docker-credential-desktop get]

xauth, mysql_config_editor, debconf-get-selections, unshadow, kwallet-query:
  rules:
    - command: remove|reset
      destroy: delete stored secrets
      examples: [mysql_config_editor reset]
    - secret: print stored secrets
      tags: data_read:credential_material
      examples: [xauth list]

systemd-cryptenroll, clevis:
  rules:
    - with: --wipe-slot
      destroy: remove a disk's key
      examples: [systemd-cryptenroll --wipe-slot=tpm2 /dev/sda2]
    - command: luks unbind
      destroy: remove a disk's key
      examples: [clevis luks unbind -d /dev/sda2 -s 1]
    - command: [decrypt, luks pass]
      secret: print stored secrets
      examples: [clevis luks pass -d /dev/sda2 -s 1]
    - command: luks list
      read: show disks
      examples: [clevis luks list -d /dev/sda2]

ykman:
  rules:
    - command: ["* reset", "* * delete"]
      destroy: delete stored secrets
      examples: [ykman piv reset]
    - command: oath accounts code
      secret: print stored secrets
      examples: [ykman oath accounts code]
    - command: [list|info, piv|oath|fido|otp|openpgp info]
      only: ""
      read: show hardware
      examples: [ykman list]

acme.sh, lego:
  rules:
    - with: --revoke --remove
      destroy: revoke a certificate
      examples: [acme.sh --revoke -d example.com]
    - any_operand: revoke
      destroy: revoke a certificate
      examples: [lego -d example.com revoke]
    - with: --list
      only: --list
      operands: 0
      read: show a certificate
      examples: [acme.sh --list]
