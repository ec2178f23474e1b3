FROM python:3.13-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY pyproject.toml README.md ./
COPY bot bot
COPY cogs cogs
# A named volume starts with the owner of the folder that it covers.
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 1000 --user-group --no-create-home uno \
    && install -d -m 700 -o uno -g uno data

USER 1000
# With this, the bot refuses to keep its data on the container's own disk.
ENV UNO_BOT_IMAGE=1
HEALTHCHECK --interval=60s --timeout=30s --start-period=60s CMD ["uno-bot", "status"]
ENTRYPOINT ["uno-bot"]
