# An image of stackproof itself, which runs scenarios on the daemon whose socket it is given.
# Its context is a release's tarball: see "On macOS or Windows" in docs/install.md.
#
# Debian 12's Docker client is too old for current daemons.
ARG ROOT_IMAGE=debian:trixie-slim
FROM ${ROOT_IMAGE}

# The suite's files belong to another user, and git would refuse to name their commit.
RUN apt-get update -qq \
  && apt-get install -y -qq --no-install-recommends ca-certificates curl docker-buildx docker-cli git \
  && rm -rf /var/lib/apt/lists/* \
  && git config --system safe.directory '*'
COPY stackproof /usr/local

WORKDIR /suite
ENTRYPOINT ["stackproof-scenarios"]
