# shellcheck shell=sh
# What deploy/run and tests/run share: Debian's names for what inkpond needs, installing, and building.

# These names hold on Debian 12 and Ubuntu 22.04, and on their later releases.
BUILD_PACKAGES="gcc libc6-dev cmake ninja-build pkg-config libwebsockets-dev libssl-dev libepoxy-dev libegl-dev
libpng-dev zlib1g-dev libjansson-dev libturbojpeg0-dev libsqlite3-dev libzstd-dev libsodium-dev libqrencode-dev
libopengl0 libopenh264-dev libyuv-dev"
# The drivers of Intel's and AMD's GPUs, and the software renderer.
MESA_PACKAGES="libegl1 libegl-mesa0 libgl1-mesa-dri"

# The kernel's own width says nothing: a Raspberry Pi often runs 32-bit programs on a 64-bit kernel.
require_64_bits() {
    [ "$(getconf LONG_BIT)" = 32 ] || return 0
    echo "inkpond needs a 64-bit system, and this one is 32-bit. On a Raspberry Pi, install the 64-bit Raspberry Pi OS." >&2
    return 1
}

# usage: gpu_packages DRM_FOLDER   Prints the packages of Mesa if that folder of sysfs lists a GPU by Intel or AMD.
gpu_packages() {
    if grep -qsxE '0x8086|0x1002' "$1"/renderD*/device/vendor; then
        echo "$MESA_PACKAGES"
    fi
}

# usage: as_root COMMAND...
as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# usage: install_packages [PACKAGE...]   Installs these and the build packages.
install_packages() {
    require_64_bits || return
    # shellcheck disable=SC2086 # a list of words
    set -- $BUILD_PACKAGES "$@"
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If what follows fails, install your system's equivalents of: $*" >&2
        echo "docs/building.md gives Fedora's names." >&2
        return
    fi
    for package; do
        shift
        # pkgconf serves as well, and on Ubuntu 22.04 installing either of the two removes the other.
        if [ "$package" = pkg-config ] && is_installed pkgconf; then continue; fi
        is_installed "$package" || set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0

    if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
        echo "Ask an administrator to run: apt-get install $*" >&2
        return 1
    fi
    echo "Installing: $*" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# usage: install_libraries_of DEB_FILE   The libraries' names differ from release to release, but a package knows them.
install_libraries_of() {
    # shellcheck disable=SC2046 # a list of words
    install_packages $(dpkg-deb --field "$1" Depends | tr , '\n' | awk '$1 ~ /^lib/ { print $1 }')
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
