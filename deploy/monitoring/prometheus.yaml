global:
  scrape_interval: 15s

scrape_configs:
  - job_name: ironwake
    static_configs:
      - targets: ["server:9777"]
