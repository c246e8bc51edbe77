ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}

ARG MEMRAY_VERSION
ARG MEMRAY_VERSION_IS_FIXED
# The README is there so that the pattern always matches something.
COPY scenarios/_binaries/README.md scenarios/_binaries/memray*.whl /opt/wheels/
RUN pip-install "memray==$MEMRAY_VERSION" "$MEMRAY_VERSION_IS_FIXED"
