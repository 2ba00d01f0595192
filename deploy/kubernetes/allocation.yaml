# Finds a place for one player: on the fullest server in use that has room, or else on an empty one. For a party, put
# its size in place of each 1.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - {type: Counter, key: players, order: Ascending}
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: ironwake
        ironwake/retiring: "false"
      counters:
        players: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: ironwake
      counters:
        players: {minAvailable: 1}
  counters:
    players: {action: Increment, amount: 1}
