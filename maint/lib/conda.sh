# shellcheck shell=bash
# Taking compilers and libraries from conda-forge, into a build folder. It needs no root.

# A shell often has these as functions, which a script does not inherit, and then the variables say where they are.
conda_tool() {
    local tool
    for tool in micromamba "${MAMBA_EXE-}" mamba conda "${CONDA_EXE-}"; do
        if command -v "$tool"; then return; fi
    done
    return 1
}

# conda_install PREFIX PACKAGE...
conda_install() {
    local tool action=create
    tool=$(conda_tool) || fail "micromamba, mamba or conda is needed, to install from conda-forge"
    if [[ -f $1/requested && ${*:2} == "$(<"$1/requested")" ]]; then return; fi
    if [[ -d $1/conda-meta ]]; then action=install; fi
    announce "Installing from conda-forge, in $1: ${*:2}"
    "$tool" "$action" --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
    echo "${*:2}" >"$1/requested"
}

# conda_packages GROUP...
conda_packages() {
    awk -v groups=" $* " 'index(groups, " " $1 " ") && $3 != "-" { gsub(",", "\n", $3); print $3 }' maint/packages.txt
}

# conda-forge has no asmjit. Debian's is an archive that needs nothing of a newer glibc.
borrow_asmjit() {
    local file
    is_installed libasmjit-dev || return 0
    for file in $(dpkg-query --listfiles libasmjit-dev); do
        case $file in
        */include/asmjit) ln -sf "$file" "$1/include/" ;;
        */libasmjit.a) ln -sf "$file" "$1/lib/" ;;
        esac
    done
}

# use_conda FOLDER [PACKAGE...]
# Installs what a build needs, and the PACKAGEs, in FOLDER/conda. Sets `settings`, for configure.
use_conda() {
    local prefix=$PWD/$1/conda packages
    mapfile -t packages < <(conda_packages build)
    conda_install "$prefix" "${packages[@]}" "${@:2}"
    borrow_asmjit "$prefix"
    # MPICH's own list of libraries has some that are not installed for linking.
    # shellcheck disable=SC2034 # The caller reads it.
    settings=(CC=gcc CXX=g++ PKG_CONFIG=pkgconf MPI_LIBS=-lmpi "MPIEXEC=$prefix/bin/mpiexec")
}
