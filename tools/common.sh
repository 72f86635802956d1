# shellcheck shell=bash
# What the scripts in tools/ share. Sourcing it moves to the project's root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Programs of the sanitize preset would otherwise leave their line counts in the folder that they run in.
export LLVM_PROFILE_FILE=${LLVM_PROFILE_FILE:-$PWD/build-sanitize/default.profraw}

# Each need is a Debian package, followed by ":COMMAND" if it is a program.
readonly BUILD_TOOLS=(g++:c++ cmake:cmake ninja-build:ninja pkgconf:pkg-config ccache:ccache)

# Prints the package of every library in the groups that the pattern matches.
libraries_for() {
    sed -n "s/^sinew_dependency(.* FOR $1 .* DEBIAN \(.*\))\$/\1/p" cmake/Dependencies.cmake | tr ' ' '\n'
}

is_debian() {
    [[ -e /etc/debian_version ]] && command -v apt-get >/dev/null
}

# A program counts wherever it came from. Outside Debian, it is left to CMake to list missing libraries.
is_present() {
    local need=$1
    if [[ $need == *:* ]]; then
        command -v "${need#*:}" >/dev/null
    else
        ! is_debian || [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$need" 2>/dev/null) =~ (^|$'\n')installed ]]
    fi
}

# Installs the needs that are missing or, where it can't, lists them and fails.
require() {
    local need missing=() as_root=()
    for need in "$@"; do
        is_present "$need" || missing+=("${need%%:*}")
    done
    ((${#missing[@]} > 0)) || return 0

    if ! is_debian; then
        echo "Install these, or this system's equivalents, and run again: ${missing[*]}" >&2
        return 1
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Run this as root, and then run again: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    # A source that can't be reached need not be the one with these packages.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

processor_count() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# Installs all that the project needs, and configures all of it with a preset.
configure_everything() {
    local preset=$1 libraries
    mapfile -t libraries < <(libraries_for '[a-z]*')
    require "${BUILD_TOOLS[@]}" python3:python3 "${libraries[@]}"
    cmake --preset "$preset" -DSINEW_REQUIRE=all \
        -DSINEW_BUILD_PROGRAMS=ON -DSINEW_BUILD_TESTS=ON -DSINEW_BUILD_BENCHMARKS=ON
}
