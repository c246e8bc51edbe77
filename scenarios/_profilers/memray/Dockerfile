ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}

ARG MEMRAY_VERSION
# The README is there so that the pattern always matches something.
COPY scenarios/_binaries/README.md scenarios/_binaries/memray*.whl /opt/wheels/
RUN pip-install "memray==$MEMRAY_VERSION"
