#!/bin/sh
set -eu

call() {
  printf '%s' "$2" | curl -fsS --noproxy '*' --data-binary @- "${DESKWORK_DESK:-http://desk:8000}/tools/$1"
  echo
}

«calls»
