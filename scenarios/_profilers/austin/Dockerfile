ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}

ARG AUSTIN_VERSION
ARG AUSTIN_PYTHON_VERSION
# Its wheel for glibc needs a later one than the root image has.
RUN apt-install musl && pip download --quiet --no-deps --only-binary :all: --dest /opt/wheels \
    --platform "musllinux_1_2_$(uname -m)" --platform "musllinux_1_1_$(uname -m)" "austin-dist==$AUSTIN_VERSION" \
  && python3 -m zipfile --extract /opt/wheels/*.whl /opt/austin \
  && install /opt/austin/*/scripts/austin /usr/local/bin/ \
  && pip install --no-cache-dir "austin-python==$AUSTIN_PYTHON_VERSION"
