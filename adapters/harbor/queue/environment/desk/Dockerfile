FROM node:22-bookworm
# The task comes last, so that all tasks share the layer with the native packages.
COPY runtime/package.json runtime/deskwork.mjs /runtime/
COPY runtime/lib /runtime/lib
RUN node /runtime/deskwork.mjs install
COPY runtime /runtime
«trust»CMD ["node", "/runtime/deskwork.mjs", "desk", "--host", "0.0.0.0", "--port", "8000", "--writes", "/work/writes.json"]
