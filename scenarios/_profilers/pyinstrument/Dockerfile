ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}

ARG PYINSTRUMENT_VERSION
ARG PYINSTRUMENT_VERSION_IS_FIXED
# The README is there so that the pattern always matches something.
COPY scenarios/_binaries/README.md scenarios/_binaries/pyinstrument*.whl /opt/wheels/
RUN pip-install "pyinstrument==$PYINSTRUMENT_VERSION" "$PYINSTRUMENT_VERSION_IS_FIXED"
