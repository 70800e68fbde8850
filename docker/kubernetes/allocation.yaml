# `kubectl create` this for each party: the answer names a server with room for a full match. It fills a
# server that is in use before it takes an empty one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - gameServerState: Allocated
      matchLabels: { agones.dev/fleet: perigee, perigee-version: current }
      counters:
        players: { minAvailable: 16 }
        matches: { minAvailable: 1 }
    - gameServerState: Ready
      matchLabels: { agones.dev/fleet: perigee }
