# From the repository's root: docker build -f deploy/Dockerfile -t sayso .
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
# Such as [postgres].
ARG EXTRAS=
COPY . /src
RUN python3 -m venv /opt/sayso && /opt/sayso/bin/pip install --no-cache-dir "/src${EXTRAS}"

FROM ${BASE}
# The agent can run only what is in the image: add your own tools in an image built on this one.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl git jq openssh-client procps tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 sayso \
    && install -d -o sayso -g sayso -m 700 /var/lib/sayso
COPY --from=build /opt/sayso /opt/sayso
RUN ln -s /opt/sayso/bin/sayso /usr/local/bin/sayso

# Outside the user's home, because Landlock lets no command add a file to a folder above it.
ENV SAYSO_HOME=/var/lib/sayso
USER 10001
WORKDIR /home/sayso
VOLUME ["/var/lib/sayso", "/home/sayso"]
# tini reaps what commands leave behind.
ENTRYPOINT ["tini", "--", "sayso"]
CMD ["gateway"]
