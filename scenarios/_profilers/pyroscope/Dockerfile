ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}

ARG PYROSCOPE_VERSION
ARG PYROSCOPE_VERSION_IS_FIXED
# The README is there so that the pattern always matches something.
COPY scenarios/_binaries/README.md scenarios/_binaries/pyroscope_io*.whl /opt/wheels/
RUN pip-install "pyroscope-io==$PYROSCOPE_VERSION" "$PYROSCOPE_VERSION_IS_FIXED"
