# Delivery and backup tools that work through a cluster.

_cluster-client:
  remote: true
  style: exact
  values: -n|--namespace --context --kube-context --kubecontext -o|--output -l|--selector --timeout
  switches: -A|--all-namespaces --all --verbose --dry-run
  unsafe: --kubeconfig --server --certificate-authority --insecure-skip-tls-verify --cache-dir
  safe_env: AWS_PROFILE AWS_REGION
  help: -h --help

argocd:
  extends: _cluster-client
  values: --argocd-context --auth-token --grpc-web-root-path --loglevel --logformat --revision -p|--project
  switches: --grpc-web --core --port-forward --plaintext --prune --force --replace --refresh --hard-refresh
  unsafe: --config --server-crt --insecure --local
  rules:
    - command: [account generate-token|session-token, proj role create-token, admin initial-password|export, admin cluster kubeconfig|generate-spec]
      secret: print Argo CD credentials
      tags: data_read:cloud_tokens
      examples: [argocd admin initial-password]
    - command:
        - version|help|completion
        - app|appset|proj|repo|repocreds|cluster|account|cert|gpg list|get|diff|history|manifests|logs|resources|wait|can-i|get-user-info|bcrypt
        - app actions list
        - proj role|windows list|get
        - admin settings rbac can|validate
      roles: {--policy-file: input}
      read: inspect Argo CD
      examples: [argocd app get web --refresh, argocd --grpc-web app diff web]
    - command: context|ctx
      operands: 0
      without: --delete
      read: inspect Argo CD
      examples: [argocd context]
    - command: app sync
      with: --dry-run
      read: dry run
      examples: [argocd app sync web --prune --dry-run]
    - command: app sync|rollback
      with: --prune --force --replace
      destroy: delete Kubernetes objects
      examples: [argocd app sync web --prune]
    - command: ["* delete|delete-*|rm", proj role|windows delete|delete-token]
      destroy: delete from Argo CD
      examples: [argocd app delete web, argocd proj role delete shop ci]
    - command: app|appset|proj|repo|repocreds|cluster|account|cert|gpg|context|ctx|login|logout|relogin
      change: change Argo CD
      roles: {-f|--file: input}
      examples: [argocd app sync web]

flux:
  extends: _cluster-client
  switches: --export --with-credentials
  rules:
    - command: export
      with: --with-credentials
      secret: read Kubernetes secrets
      tags: data_read:credential_material
      examples: [flux export source git --all --with-credentials]
    - command: debug
      with: --show-values --show-vars
      secret: read Kubernetes secrets
      tags: data_read:credential_material
      examples: [flux debug hr web --show-values]
    - command: build|diff kustomization|ks
      # It fills the local manifests with variables from the cluster's Secrets.
      hidden_code: true
      roles: {--path: input, --kustomization-file: input}
      read: inspect Flux
      examples: [flux diff kustomization apps --path ./apps]
    - command: get|logs|events|check|stats|tree|trace|export|version|debug|help|completion
      read: inspect Flux
      examples: [flux get kustomizations -A]
    - command: delete|uninstall
      destroy: delete from Flux
      examples: [flux delete kustomization apps]
    - command: reconcile|suspend|resume|create|install|bootstrap|push|pull|tag|build
      change: change Flux
      examples: [flux reconcile source git main]

argo:
  extends: _cluster-client
  unsafe: -s --argo-server
  rules:
    - command: auth token
      secret: print a cluster token
      tags: data_read:cloud_tokens
      examples: [argo auth token]
    - command: [list|get|logs|watch|wait|lint|version, template|cron|archive|cluster-template list|get|lint]
      read: inspect Argo workflows
      examples: [argo list -n ci]
    - command: [delete|terminate, template|cron|archive|cluster-template delete]
      destroy: delete Argo workflows
      examples: [argo delete --all]
    - command: submit|resubmit|retry|resume|suspend|stop|template|cron
      change: change Argo workflows
      examples: [argo retry build-1]

velero:
  extends: _cluster-client
  rules:
    - command:
        - version|get|describe|help
        - backup|restore|schedule|backup-location|snapshot-location|plugin|repo get|describe|logs
      read: inspect backups
      examples: [velero backup describe nightly --details]
    - command: [delete|uninstall, "* delete|remove"]
      destroy: delete backups
      tags: system_mutate:backup
      examples: [velero backup delete nightly]
    - command: create|install|backup|restore|schedule|backup-location|snapshot-location|plugin
      change: back up or restore a cluster
      tags: system_mutate:backup
      examples: [velero restore create --from-backup nightly]

istioctl:
  extends: _cluster-client
  values: -i|--istioNamespace
  unsafe: -c --xds-address
  roles: {-f|--filename: input}
  rules:
    - command: [create-remote-secret, x|experimental create-remote-secret]
      secret: print a cluster token
      tags: data_read:cloud_tokens
      examples: [istioctl create-remote-secret]
    - command: proxy-config|pc|ztunnel-config|zc log
      with: --level -r --reset
      change: change a service mesh
      examples: [istioctl pc log web-0 --level debug]
    - command: analyze
      roles: {all: search}
      read: inspect a service mesh
      examples:
        read: [istioctl analyze -n prod]
        secret: [istioctl analyze ~/.aws/credentials]
    - command:
        - version|validate|proxy-status|ps|proxy-config|pc|ztunnel-config|zc|verify-install|remote-clusters
        - x|experimental describe|precheck|authz|check-inject|envoy-stats|metrics
        - manifest generate
        - profile|tag|waypoint list|dump|diff|status
      without: --reset
      read: inspect a service mesh
      examples: [istioctl proxy-status, istioctl pc routes web-0]
    - command: [uninstall, tag|waypoint remove|delete]
      destroy: remove a service mesh
      examples: [istioctl uninstall --purge]
    - command: install|upgrade|tag|waypoint|dashboard
      change: change a service mesh
      examples: [istioctl install -f mesh.yaml]

linkerd:
  extends: _cluster-client
  unsafe: --api-addr
  rules:
    - command: [check|version|identity|authz|diagnostics, multicluster|mc gateways|check, viz check|stat|stat-*|top|routes|edges|authz|list]
      read: inspect a service mesh
      examples: [linkerd viz stat deploy -n prod]

cilium, cilium-dbg, hubble:
  extends: _cluster-client
  rules:
    - command: [status|version|observe|list, config view, endpoint|service|node|nodes|identity|policy|metrics|ip list|get, bgp peers|routes, clustermesh|encryption|encrypt status, bpf lb|ct|nat|endpoint|ipcache|tunnel|metrics list, map list]
      read: inspect cluster networking
      examples: [cilium status, hubble observe -n prod]
    - command: [uninstall|cleanup, "* delete"]
      destroy: remove cluster networking
      examples: [cilium uninstall]

cmctl:
  extends: _cluster-client
  rules:
    - command: status|inspect|check|version
      read: inspect the cluster
      examples: [cmctl status certificate web]
    - command: renew|approve|deny|create
      change: change Kubernetes objects
      examples: [cmctl renew web]

crossplane:
  extends: _cluster-client
  rules:
    - command: [version, beta top, beta|resource trace]
      without: -o=json
      closed: true
      read: inspect the cluster
      examples: [crossplane beta trace bucket logs]
