# shellcheck shell=sh
# What deploy/run and tests/run share: Debian's names for what inkpond needs, installing, and building.

BUILD_PACKAGES="gcc libc6-dev cmake ninja-build pkgconf libwebsockets-dev libepoxy-dev libegl-dev libpng-dev zlib1g-dev
libjansson-dev libturbojpeg0-dev libsqlite3-dev libzstd-dev libsodium-dev libqrencode-dev libopengl0
libopenh264-dev libyuv-dev"

# usage: install_packages [PACKAGE...]   Installs these and the build packages.
install_packages() {
    # shellcheck disable=SC2086 # a list of words
    set -- $BUILD_PACKAGES "$@"
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If what follows fails, install your system's equivalents of: $*" >&2
        return
    fi
    for package; do
        shift
        [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -cx installed)" -gt 0 ] ||
            set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0

    as_root=
    if [ "$(id -u)" -ne 0 ]; then
        as_root=sudo
        if ! command -v sudo >/dev/null; then
            echo "Ask an administrator to run: apt-get install $*" >&2
            return 1
        fi
    fi
    echo "Installing: $*" >&2
    $as_root apt-get update -qq >&2
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# usage: build FOLDER TARGET [CMAKE OPTION...]   Says nothing more unless it fails.
build() {
    folder=$1 target=$2
    shift 2
    mkdir -p "$folder"
    [ -f "$folder/CMakeCache.txt" ] || set -- -G Ninja "$@"
    if ! { cmake -S . -B "$folder" "$@" && cmake --build "$folder" --target "$target" --parallel "$(nproc)"; } \
        >"$folder/build.log" 2>&1; then
        tail -n 40 "$folder/build.log" >&2
        return 1
    fi
}
