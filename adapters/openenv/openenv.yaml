spec_version: 1
name: «module»
version: 0.1.0
type: space
runtime: docker
port: 8000
validation:
  reward:
    range: [0.0, 1.0]
    oracle_tolerance: 0.0
    floor_margin: 0.1
  resources:
    cpu: 1.0
    memory_mb: 1024
    disk_mb: 2048
    episode_timeout_s: 3600.0
  capabilities:
    verifier:
      kind: reward_channel
  types:
    tags: [office-work]
