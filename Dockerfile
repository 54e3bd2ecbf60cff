ARG BASE=docker.io/library/debian:bookworm-slim

# The viewer for /docs comes from npm. It has a stage of its own, so that it is cached.
FROM $BASE AS viewer
RUN apt-get update \
    && apt-get install -y --no-install-recommends npm \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY package.json package-lock.json ./
ARG NPM_CONFIG_REGISTRY
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM $BASE AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libjansson-dev libunistring-dev \
        libexpat1-dev libncurses-dev nettle-dev libsqlite3-dev libhiredis-dev zlib1g-dev libpng-dev \
        libyaml-dev libfreetype-dev fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
COPY . /source
COPY --from=viewer /source/node_modules/rapidoc /source/node_modules/rapidoc
RUN cmake -S /source -B /build && cmake --build /build --target puzzled --parallel "$(nproc)"
# libmicrohttpd can't be linked statically on Debian, so the image gets the shared objects.
RUN install -D -s /build/puzzled /image/usr/bin/puzzled \
    && ldd /build/puzzled | grep -o '/[^ ]*' | xargs cp --parents --dereference -t /image \
    && mkdir /data
# iconv loads these at run time, for the charsets that solvers/text/encoding.c lists.
RUN for module in 'gconv-modules*' 'UTF-[13]?.so' 'ISO8859-*.so' 'CP125?.so' 'KOI8-?.so' \
        MACINTOSH.so IBM437.so 'IBM85[02].so' IBM866.so IBM874.so SJIS.so CP932.so EUC-JP.so \
        EUC-KR.so UHC.so EUC-CN.so GBK.so GB18030.so BIG5.so libJIS.so libKSC.so libGB.so; do \
        cp --parents --recursive -t /image /usr/lib/*/gconv/$module || exit; \
    done

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV PUZZLED_HOST=0.0.0.0 PUZZLED_STORE=sqlite:/data/jobs.db
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["/usr/bin/puzzled", "--healthcheck"]
ENTRYPOINT ["/usr/bin/puzzled"]
