ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}
RUN pip install --no-cache-dir pyinstrument==5.1.4
