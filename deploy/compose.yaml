# docker compose -f deploy/compose.yaml run --rm sayso init
# docker compose -f deploy/compose.yaml up -d
services:
  sayso:
    image: sayso
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # Cards name the host, and an approval lapses if that changes.
    hostname: sayso
    restart: unless-stopped
    # Running commands get 20 s at shutdown, and then their cards are brought up to date.
    stop_grace_period: 40s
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
    # For the API and the pages. Also set control.host to 0.0.0.0 in config.yaml.
    # ports: ["127.0.0.1:9720:9720"]

volumes:
  state:
  home:
