FROM node:22-bookworm
COPY runtime /runtime
RUN node /runtime/deskwork.mjs install
USER node
EXPOSE 8000
# It starts only with DESKWORK_TOKEN set.
CMD ["node", "/runtime/deskwork.mjs", "serve", "--host", "0.0.0.0", "--port", "8000"]
