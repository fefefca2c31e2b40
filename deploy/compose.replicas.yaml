# Two replicas and their database, as docs/replicas.md describes. On one host this survives the loss of a process only.
#
#   export SAYSO_JOURNAL_PASSWORD=$(openssl rand -hex 24)    # keep it: every later command needs it too
#   docker compose -f deploy/compose.replicas.yaml run --rm one init
#   docker compose -f deploy/compose.replicas.yaml run --rm one journal migrate postgresql://sayso@journal/sayso
#   docker compose -f deploy/compose.replicas.yaml run --rm --entrypoint sh one -c \
#     'echo "journal: {url: \"postgresql://sayso@journal/sayso\"}" >> "$SAYSO_HOME/config.yaml"'
#   docker compose -f deploy/compose.replicas.yaml up -d
x-replica: &replica
  image: sayso-postgres
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    args:
      EXTRAS: "[postgres]"
  depends_on:
    journal:
      condition: service_healthy
  environment:
    SAYSO_JOURNAL_PASSWORD: ${SAYSO_JOURNAL_PASSWORD:?set it to the journal's password}
  restart: unless-stopped
  stop_grace_period: 40s
  # Both have the same config, tokens and chain key, and the same workspace.
  volumes:
    - state:/var/lib/sayso
    - home:/home/sayso
  read_only: true
  tmpfs:
    - /tmp:exec,mode=1777
    - /var/tmp:exec,mode=1777
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  # A proposal that is bound to a host waits for the one with that name.
  one:
    <<: *replica
    hostname: sayso-one
  two:
    <<: *replica
    hostname: sayso-two

  journal:
    image: postgres:15
    environment:
      POSTGRES_USER: sayso
      POSTGRES_PASSWORD: ${SAYSO_JOURNAL_PASSWORD:?set it to the journal's password}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sayso]
      interval: 2s
      retries: 30
    restart: unless-stopped
    volumes:
      - journal:/var/lib/postgresql/data

volumes:
  state:
  home:
  journal:
