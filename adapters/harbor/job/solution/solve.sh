#!/bin/sh
# Puts the finished deliverables in place. The variable serves a run without containers.
set -eu
cp -R "$(dirname "$0")/files/." "${DESKWORK_FOLDER:-/app}"
