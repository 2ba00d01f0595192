# `docker compose up -d` starts the server. `--profile monitoring` adds Prometheus, and Grafana on localhost:3000.
x-common: &common
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # Rotates, so logs cannot fill the disk.

services:
  server:
    <<: *common
    image: ironwake-server
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    pull_policy: build
    read_only: true
    ports:
      - "0.0.0.0:7777:7777/udp" # IPv4 only: Docker's bridge would give all who come by IPv6 one address.
    environment:
      IRONWAKE_CONFIG: /etc/ironwake/server.toml
      IRONWAKE_HTTP: 0.0.0.0:9777 # For Prometheus. It is not published.
    volumes:
      - state:/var/lib/ironwake-server
      - ./config:/etc/ironwake:ro
    stop_grace_period: 31m # A drain_s of up to 1800, and a minute to stop in. Raise it for a longer drain.

  prometheus:
    <<: *common
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    volumes:
      - prometheus:/prometheus
      - ./monitoring/prometheus.yaml:/etc/prometheus/prometheus.yml:ro

  grafana:
    <<: *common
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    ports:
      - "127.0.0.1:3000:3000"
    environment: # Anyone on this machine may look, and there is no account to break into.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/ironwake.json
    volumes:
      - ./monitoring/grafana-source.yaml:/etc/grafana/provisioning/datasources/ironwake.yaml:ro
      - ./monitoring/grafana-dashboards.yaml:/etc/grafana/provisioning/dashboards/ironwake.yaml:ro
      - ./monitoring/dashboard.json:/etc/grafana/dashboards/ironwake.json:ro

volumes:
  state:
  prometheus:
