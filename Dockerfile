FROM python:3.13-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY app app
COPY migrations migrations
COPY static static
COPY templates templates
RUN python -m pip install --no-cache-dir -c constraints.txt ".[postgres]"
RUN useradd --system --uid 10001 --no-create-home hemloch && install -d -o hemloch /data

USER 10001
WORKDIR /data
VOLUME /data
ENV HEMLOCH_DATABASE_URL=sqlite:////data/hemloch.db
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=6s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["hemloch", "serve", "--host", "0.0.0.0", "--port", "8000"]
