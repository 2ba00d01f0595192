apiVersion: 1
providers:
  - name: Ironwake
    type: file
    options:
      path: /etc/grafana/dashboards
