# Keeps two servers' worth of places free, up to 400 servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: ironwake
spec:
  fleetName: ironwake
  policy:
    type: Counter
    counter:
      key: players
      bufferSize: 512
      minCapacity: 512
      maxCapacity: 102400
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
