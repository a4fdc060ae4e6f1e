FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/dragonbowl \
    && /opt/dragonbowl/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home dragonbowl \
    && install --directory --owner dragonbowl --mode 700 /data
COPY --from=build /opt/dragonbowl /opt/dragonbowl
ENV PATH=/opt/dragonbowl/bin:$PATH PYTHONUNBUFFERED=1 DRAGONBOWL_HOME=/data
USER 10001
WORKDIR /data
RUN python -m core.games.dragon.computer.compiling
EXPOSE 8000
CMD ["dragonbowl", "serve", "--host", "0.0.0.0"]
