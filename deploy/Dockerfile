# From the repository's root: docker build -f deploy/Dockerfile -t inkpond .
FROM debian:12-slim AS build
WORKDIR /inkpond
COPY . .
RUN . deploy/setup.sh && install_packages dpkg-dev file && build build package -DINKPOND_TESTS=OFF

FROM debian:12-slim
COPY --from=build /inkpond/build/inkpond_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/inkpond_*.deb sqlite3 libegl1 libopengl0 \
    && rm -r /tmp/*.deb /var/lib/apt/lists \
    && useradd --system inkpond && install -d -o inkpond -m 700 /data

# NVIDIA's runtime brings its EGL driver only with "graphics", and EGL finds it only by this file.
ENV NVIDIA_DRIVER_CAPABILITIES=graphics,utility
RUN echo '{"file_format_version":"1.0.0","ICD":{"library_path":"libEGL_nvidia.so.0"}}' \
    >/usr/share/glvnd/egl_vendor.d/10_nvidia.json

USER inkpond
ENV INKPOND_DATA=/data INKPOND_LAN=1
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["inkpond"]
CMD ["serve"]
