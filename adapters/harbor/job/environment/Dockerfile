# The agent's container. It holds the desk of that morning, and nothing else of the pack.
«image»
WORKDIR /app
COPY files /app
