FROM node:22-bookworm
# The task comes last, so that all tasks share the layer with the native packages.
COPY runtime/package.json runtime/deskwork.mjs /runtime/
COPY runtime/lib /runtime/lib
RUN node /runtime/deskwork.mjs install
COPY runtime /runtime
«trust»COPY test.sh /tests/test.sh
