services:
  uno-bot:
    build: .
    env_file:
      - path: .env
        format: raw # or Compose would expand a $ in a password
    environment:
      # So that PostgreSQL is backed up too.
      BACKUP_DIR: ${BACKUP_DIR:-data/backups}
    volumes:
      - data:/app/data
    restart: unless-stopped
    logging:
      driver: local # the default driver never deletes old lines

volumes:
  data:
