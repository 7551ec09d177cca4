# shellcheck shell=bash
# What the scripts of maint share. Sourcing this changes to the top of the source tree.
set -euo pipefail

script=$(realpath "$0")
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
parallel_jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

announce() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

fail() {
    printf '%s: %s\n' "${script##*/}" "$*" >&2
    exit 1
}

# A script's help is its opening comment.
show_help() {
    sed -n '2,/^$/s/^# \?//p' "$script"
    exit 0
}

refuse_argument() {
    printf "%s: unknown argument '%s'; try --help\n" "${script##*/}" "$1" >&2
    exit 2
}

# with_tools_of FOLDER COMMAND...
# A tree that has its dependencies from conda-forge is configured and built with the tools there.
with_tools_of() {
    local tools=$PWD/$1/conda
    if [[ -d $tools ]]; then
        PATH=$tools/bin:$PATH PKG_CONFIG_PATH=$tools/lib/pkgconfig:$tools/share/pkgconfig:${PKG_CONFIG_PATH-} "${@:2}"
    else
        "${@:2}"
    fi
}

# configure_tree FOLDER [CONFIGURE-ARGUMENT...]
# A tree that is already configured keeps its settings, unless others are given. For work on the sources, pass
# --disable-combined-sources: the first build is slower, and later ones quicker.
configure_tree() {
    local folder=$1
    shift
    if [[ ! -x configure ]]; then
        with_tools_of "$folder" command -v autoreconf >/dev/null || fail "autoreconf is missing; install Autoconf and Automake"
        with_tools_of "$folder" autoreconf --install
    fi
    mkdir -p "$folder"
    if [[ -f $folder/Makefile ]]; then
        if [[ $# -eq 0 || $* == "$(cat "$folder/configure-arguments" 2>/dev/null)" ]]; then return; fi
        make_in "$folder" clean # Objects do not depend on the flags that they were built with.
    fi
    with_tools_of "$folder" env -C "$folder" ../configure --quiet --enable-combined-sources "$@"
    printf '%s\n' "$*" >"$folder/configure-arguments"
}

# make_in FOLDER [MAKE-ARGUMENT...]
make_in() { with_tools_of "$1" make --no-print-directory --jobs="$parallel_jobs" --directory="$1" "${@:2}"; }

# build_with_tests FOLDER: one after the other, since `all` starts a second make, which would build the same files.
build_with_tests() {
    if [[ -z $(configured GTEST_LIBS "$1") ]]; then # The tree may be older than GoogleTest's installation.
        with_tools_of "$1" env -C "$1" sh -c './config.status --quiet --recheck && ./config.status --quiet'
    fi
    make_in "$1" all
    make_in "$1" test-programs
}

# configured VARIABLE [FOLDER]: its value in the Makefile, by default of build/. make may first regenerate that, and say so.
configured() { make_in "${2-build}" --silent "print-$1" | tail -n 1; }
