FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN apt-get update && apt-get install --yes --no-install-recommends fonts-noto-cjk
COPY . .
# As a constraint, the lock pins what the bot needs and brings in neither the demo nor the test tools.
RUN python -m venv /opt/holdshort \
    && /opt/holdshort/bin/pip install --constraint requirements.lock .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data holdshort \
    && install --directory --owner holdshort --group holdshort --mode 700 /data
COPY --from=build /opt/holdshort /opt/holdshort
# For Chinese, Japanese and Korean names on boards: one of the package's four files, and its licence.
COPY --from=build /usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc /usr/share/fonts/
COPY --from=build /usr/share/doc/fonts-noto-cjk/copyright /usr/share/doc/fonts-noto-cjk/
ENV PATH=/opt/holdshort/bin:$PATH HOLDSHORT_DB=/data/holdshort.db PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=15s --start-period=60s CMD ["holdshort", "health"]
ENTRYPOINT ["holdshort"]
