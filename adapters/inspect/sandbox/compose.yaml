services:
  default:
    build: .
    init: true
    command: tail -f /dev/null
    network_mode: none
