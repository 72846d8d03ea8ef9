/** The start of a Dockerfile for an agent that works in a job's folder, with programs for every kind of file in it. */
export const AGENT_IMAGE = `FROM python:3.13-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends curl ca-certificates poppler-utils \\
  && rm -rf /var/lib/apt/lists/*
RUN pip install --no-cache-dir openpyxl pandas pypdf`;
