ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}

ARG SCALENE_VERSION
ARG SCALENE_VERSION_IS_FIXED
# The README is there so that the pattern always matches something.
COPY scenarios/_binaries/README.md scenarios/_binaries/scalene*.whl /opt/wheels/
RUN pip-install "scalene==$SCALENE_VERSION" "$SCALENE_VERSION_IS_FIXED"
