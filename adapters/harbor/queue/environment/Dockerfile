# The agent's container. Copy nothing into it: desk/ holds what happened after the task's date.
FROM buildpack-deps:bookworm-curl
WORKDIR /app
