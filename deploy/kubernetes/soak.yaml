# 100,000 bot matches. Pod N plays the thousand seeds from N000, and fails on any violation.
apiVersion: batch/v1
kind: Job
metadata:
  name: ironwake-soak
spec:
  completionMode: Indexed
  completions: 100
  parallelism: 20
  backoffLimitPerIndex: 0 # A seed that failed would fail again. The other pods go on.
  podFailurePolicy:
    rules:
      - action: Ignore # An evicted pod is tried again.
        onPodConditions:
          - {type: DisruptionTarget, status: "True"}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: soak
          image: ironwake-server
          args: [soak, --json, --matches, "1000", --seed, "$(JOB_COMPLETION_INDEX)000", --threads, "1"]
          resources:
            requests: {cpu: "1", memory: 128Mi}
            limits: {memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
