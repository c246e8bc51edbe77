# Go, whose profiler is its own runtime/pprof. Without GO_VERSION, it is Debian's.
ARG BASE_IMAGE="prof-root"
ARG GO_VERSION
FROM ${GO_VERSION:+stackproof-go:}${GO_VERSION:-$BASE_IMAGE} AS runtime

FROM ${BASE_IMAGE}
ARG GO_VERSION
COPY --from=runtime /usr/local /opt/go
RUN [ -n "$GO_VERSION" ] || apt-install golang-go
ENV PATH=/opt/go/go/bin:/opt/go/bin:$PATH GOTOOLCHAIN=local

# From 1.20 on, Go ships no compiled library, and each workload would take half a minute to build it.
ENV GOCACHE=/opt/go-cache
RUN go build encoding/json log os/exec os/signal runtime/debug runtime/pprof && chmod -R a+rwX "$GOCACHE"
