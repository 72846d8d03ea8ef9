services:
  main:
    depends_on:
      desk:
        condition: service_healthy
  desk:
    build:
      context: ./desk
    expose: ["8000"]
    healthcheck:
      test: ["CMD", "curl", "-fsS", "http://127.0.0.1:8000/health"]
      interval: 2s
      timeout: 5s
      retries: 60
