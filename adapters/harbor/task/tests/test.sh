#!/bin/sh
# Replays the desk's record of writes on a fresh episode. The variables serve a run without containers.
exec node "${DESKWORK_RUNTIME:-/runtime}/deskwork.mjs" grade \
  --writes "${DESKWORK_WRITES:-/work/writes.json}" --out "${DESKWORK_LOGS:-/logs/verifier}"
