# shellcheck shell=bash
# What the scripts share. Source it; it sets `root`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's own Python is the one that sees the python3-* packages.
python=python3
if [[ -f /etc/debian_version ]]; then
    python=/usr/bin/python3
fi

to_build=(gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libjansson-dev libexpat1-dev
    libncurses-dev nettle-dev)

has_command() { command -v "$1" >/dev/null; }
has_module() { "$python" -c "import $1" 2>/dev/null; }

# Whether what a Debian package provides is here, however it was installed.
is_present() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] && return
    case $1 in
    gcc) has_command cc ;;
    g++) has_command c++ ;;
    libc6-dev) echo '#include <stdio.h>' | cc -E - >/dev/null 2>&1 ;;
    libmicrohttpd-dev) pkg-config --exists libmicrohttpd 2>/dev/null ;;
    libjansson-dev) pkg-config --exists jansson 2>/dev/null ;;
    libexpat1-dev) pkg-config --exists expat 2>/dev/null ;;
    libncurses-dev) pkg-config --exists ncursesw 2>/dev/null ;;
    nettle-dev) pkg-config --exists nettle 2>/dev/null ;;
    libtcod-dev) pkg-config --exists libtcod 2>/dev/null ;;
    check) pkg-config --exists check 2>/dev/null ;;
    libboost-dev) [[ -e /usr/include/boost/graph/astar_search.hpp ]] ;;
    nginx-light) PATH=$PATH:/usr/sbin has_command nginx ;;
    nodejs) has_command node ;;
    python3) has_command "$python" ;;
    python3-*) has_module "${1#python3-}" ;;
    *) has_command "$1" ;;
    esac
}

# Installs those of the Debian packages that are missing. Elsewhere it names them, and exits.
need() {
    local package missing=() as_root=()
    for package in "$@"; do
        is_present "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} -eq 0 ]] && return
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    if ! has_command apt-get || ! has_command "${as_root[0]:-true}"; then
        echo "Please install these, or your system's packages for them: ${missing[*]}" >&2
        exit 1
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get -qq update || echo "Going on with the package lists at hand." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends install "${missing[@]}" >/dev/null
}

# usage: build FOLDER [CMAKE_OPTION...]
build() {
    local folder=$1
    shift
    need "${to_build[@]}"
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >/dev/null
    echo "Building in $folder" >&2
    cmake --build "$folder" --parallel "$(nproc)" >"$folder/build.log" || {
        tail -n 40 "$folder/build.log" >&2
        exit 1
    }
}
