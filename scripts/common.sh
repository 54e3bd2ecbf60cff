# shellcheck shell=bash
# What the scripts share. Source it; it sets `root`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's own Python is the one that sees the python3-* packages.
python=python3
if [[ -f /etc/debian_version ]]; then
    python=/usr/bin/python3
fi

to_build=(gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libjansson-dev libexpat1-dev
    libncurses-dev nettle-dev zlib1g-dev libpng-dev libsqlite3-dev libhiredis-dev libunistring-dev
    libyaml-dev libfreetype-dev fonts-dejavu-core)
# shellcheck disable=SC2034 # the scripts that source this use them
to_lint=(g++ check libtcod-dev libboost-dev clang clang-format clang-tidy shellcheck lua-check
    python3 python3-flake8 python3-mypy npm) to_fuzz=(check clang libclang-rt-dev ccache)

has_command() { command -v "$1" >/dev/null; }
as_root() { if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi; }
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
    libyaml-dev) pkg-config --exists yaml-0.1 2>/dev/null ;;
    nettle-dev) pkg-config --exists nettle 2>/dev/null ;;
    zlib1g-dev) pkg-config --exists zlib 2>/dev/null ;;
    libpng-dev) pkg-config --exists libpng 2>/dev/null ;;
    libfreetype-dev) pkg-config --exists freetype2 2>/dev/null ;;
    fonts-dejavu-core) [[ -n $(find /usr/share/fonts /usr/local/share/fonts -name DejaVuSans.ttf 2>/dev/null) ]] ;;
    libsqlite3-dev) pkg-config --exists sqlite3 2>/dev/null ;;
    libhiredis-dev) pkg-config --exists hiredis 2>/dev/null ;;
    libunistring-dev) echo '#include <unictype.h>' | cc -E - >/dev/null 2>&1 ;;
    libtcod-dev) pkg-config --exists libtcod 2>/dev/null ;;
    check) pkg-config --exists check 2>/dev/null ;;
    libboost-dev) [[ -e /usr/include/boost/graph/astar_search.hpp ]] ;;
    nginx-light) PATH=$PATH:/usr/sbin has_command nginx ;;
    groff-base) has_command groff ;;
    systemd) has_command systemd-analyze ;;
    lua-check) has_command luacheck ;;
    nodejs) has_command node ;;
    python3) has_command "$python" ;;
    python3-pytest-xdist) has_module xdist ;;
    python3-*) has_module "${1#python3-}" ;;
    *) has_command "$1" ;;
    esac
}

# Installs those of the Debian packages that are missing. Elsewhere it names them, and exits.
need() {
    local package missing=()
    for package in "$@"; do
        is_present "$package" || missing+=("$package")
    done
    [[ ${#missing[@]} -eq 0 ]] && return
    if ! has_command apt-get || ! { [[ $EUID -eq 0 ]] || has_command sudo; }; then
        echo "Please install these, or your system's packages for them: ${missing[*]}" >&2
        exit 1
    fi
    echo "Installing ${missing[*]}" >&2
    {
        flock 9 # two scripts may be running
        as_root apt-get -qq update || echo "Going on with the package lists at hand." >&2
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq -y -o DPkg::Lock::Timeout=300 --no-install-recommends install "${missing[@]}" >/dev/null 9<&-
    } 9<"$root/scripts/common.sh"
}

# Debian's package of promtool would also start Prometheus, so the tool is only unpacked from it.
need_promtool() {
    PATH=$PATH:$root/build-tools/usr/bin
    has_command promtool && return
    has_command apt-get || need promtool
    mkdir -p "$root/build-tools"
    (
        cd "$root/build-tools" || exit
        apt-get -qq download prometheus 2>/dev/null || { as_root apt-get -qq update && apt-get -qq download prometheus; }
        dpkg-deb --fsys-tarfile prometheus_*.deb | tar -x ./usr/bin/promtool 2>/dev/null || need promtool
        rm prometheus_*.deb
    )
}

# Installs the OpenAPI viewer that the server builds into /docs. Without it, /docs is a plain page.
install_viewer() {
    if [[ ! -e $root/node_modules/rapidoc ]] && has_command npm; then
        (cd "$root" && npm ci --omit=dev --ignore-scripts --no-audit --no-fund >/dev/null) ||
            echo "Going on without the viewer for /docs." >&2
    fi
}

# Installs the playground's linters and test tools. A build may have installed the viewer alone.
install_web_tools() {
    if [[ ! -e $root/node_modules/.bin/eslint || $root/package-lock.json -nt $root/node_modules/.package-lock.json ]]; then
        (cd "$root" && npm ci --no-audit --no-fund)
    fi
}

# usage: build FOLDER [CMAKE_OPTION...]
build() {
    local folder=$1
    shift
    need "${to_build[@]}" ccache
    install_viewer
    cmake -S "$root" -B "$folder" --log-level=WARNING -DCMAKE_C_COMPILER_LAUNCHER=ccache "$@" >/dev/null
    echo "Building in $folder" >&2
    cmake --build "$folder" --parallel "$(nproc)" >"$folder/build.log" || {
        tail -n 40 "$folder/build.log" >&2
        exit 1
    }
}
