# Servers of 32 matches of 4 v 4. They share the key in the Secret ironwake-key, since pods reuse addresses,
# and the bans in the ConfigMap ironwake-bans.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: ironwake
spec:
  # The autoscaler sets `replicas`. A number here would shrink the fleet, and drain busy servers, at every apply.
  scheduling: Packed
  # Agones gives this label to busy servers that an update has replaced. A server that sees it drains.
  allocationOverflow:
    labels:
      ironwake/retiring: "true"
  template:
    metadata:
      labels:
        ironwake/retiring: "false"
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        periodSeconds: 15
        failureThreshold: 2
      eviction:
        safe: OnUpgrade
      counters:
        players: # The server keeps both numbers true. Allocations look for room in them.
          count: 0
          capacity: 256
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9777"
        spec:
          terminationGracePeriodSeconds: 1860 # The drain, and a minute to stop in.
          enableServiceLinks: false # A Service named ironwake would set IRONWAKE_PORT.
          securityContext:
            fsGroup: 10777
          containers:
            - name: server
              image: ironwake-server
              env:
                - {name: IRONWAKE_MAX_MATCHES, value: "32"}
                - {name: IRONWAKE_DRAIN_S, value: "1800"}
                - {name: IRONWAKE_KEY_FILE, value: /etc/ironwake-key/server-key.pem}
                - {name: IRONWAKE_BAN_FILE, value: /etc/ironwake-bans/bans.txt}
                - {name: IRONWAKE_HTTP, value: "0.0.0.0:9777"}
                - {name: IRONWAKE_LOG_FORMAT, value: json}
                - {name: IRONWAKE_REPLAY_CAP_MB, value: "0"} # Replays would vanish with the pod.
              resources:
                requests: {cpu: 250m, memory: 128Mi}
                limits: {memory: 512Mi} # A CPU limit would throttle ticks.
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: state, mountPath: /var/lib/ironwake-server}
                - {name: key, mountPath: /etc/ironwake-key, readOnly: true}
                - {name: bans, mountPath: /etc/ironwake-bans, readOnly: true} # With subPath it would never change.
          volumes:
            - name: state
              emptyDir: {}
            - name: key
              secret: {secretName: ironwake-key, defaultMode: 0440}
            - name: bans
              configMap: {name: ironwake-bans, optional: true}
