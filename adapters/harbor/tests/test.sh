#!/bin/sh
# Grades the work on a fresh episode. The variables serve a run without containers.
exec node "${DESKWORK_RUNTIME:-/runtime}/deskwork.mjs" grade \
  «work» --out "${DESKWORK_LOGS:-/logs/verifier}"
