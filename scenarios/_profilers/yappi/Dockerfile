ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}

ARG YAPPI_VERSION
ARG YAPPI_VERSION_IS_FIXED
# The README is there so that the pattern always matches something.
COPY scenarios/_binaries/README.md scenarios/_binaries/yappi*.whl /opt/wheels/
RUN pip-install "yappi==$YAPPI_VERSION" "$YAPPI_VERSION_IS_FIXED"
