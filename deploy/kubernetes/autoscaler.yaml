# Keeps two empty servers ready beside those in use, up to 400 servers.
# A Counter policy will not do: it counts servers in use as removable, and the Fleet would then have them drain.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: ironwake
spec:
  fleetName: ironwake
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 400
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
