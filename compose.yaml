services:
  holdshort:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      # From the shell or .env. HOLDSHORT_DB is left out, since the database belongs on the volume.
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      HOLDSHORT_LOG_LEVEL: ${HOLDSHORT_LOG_LEVEL:-info}
      HOLDSHORT_REQUEST_LIMIT: ${HOLDSHORT_REQUEST_LIMIT:-50}
      HOLDSHORT_WORKERS: ${HOLDSHORT_WORKERS:-}
    volumes:
      - games:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  games:
