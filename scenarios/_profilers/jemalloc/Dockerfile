ARG BASE_IMAGE="prof-jemalloc"
FROM ${BASE_IMAGE}
