# Keeps room for 256 more players, on two to forty servers.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: perigee
spec:
  fleetName: perigee
  policy:
    type: Counter
    counter: { key: players, bufferSize: 256, minCapacity: 512, maxCapacity: 10240 }
