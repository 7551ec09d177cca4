# shellcheck shell=bash
# Trying the bundle in a minimal Debian, which has no compiler. Making and entering that needs root.

# as_nobody ROOT COMMAND...
# The command sees the source tree at its usual path. The mounts end with it.
as_nobody() {
    mkdir -p "$1$PWD"
    # shellcheck disable=SC2016 # The inner shell expands these.
    unshare --mount sh -ec '
        for folder in /proc /sys /dev; do mount --rbind $folder "$0$folder"; done
        mount --bind "$PWD" "$0$PWD"
        exec chroot --userspec=nobody:nogroup "$0" env -i -C "$PWD" HOME=/tmp PATH=/usr/bin:/bin "$@"' "$@"
}

# install_in ROOT PACKAGE...
install_in() {
    DEBIAN_FRONTEND=noninteractive chroot "$1" apt-get install --yes --no-install-recommends "${@:2}" >>"$1.log" 2>&1 ||
        fail "cannot install ${*:2}; see $1.log"
}

# test_bundle_under ROOT TARBALL MPICC MPIEXEC ABI
test_bundle_under() {
    local program=$PWD/build-bundle/straggler
    announce "Testing the bundle under $4"
    MPICH_CC=gcc OMPI_CC=gcc LD_RUN_PATH=${3%/*/*}/lib "$3" -g -O1 examples/straggler/main.c -o "$program"
    as_nobody "$1" OMPI_MCA_btl=self,sm PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
        test/bundle "$2" "$5" "$4" "$program"
}

# test_bundle TARBALL
test_bundle() {
    local root=$PWD/build-bundle/root mpich=$PWD/build-bundle/conda openmpi=$PWD/build-bundle/openmpi release mirror
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # It is apt's own notation.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $release" | sed -n 1p)
    conda_install "$openmpi" openmpi
    announce "Making a minimal Debian $release"
    rm -rf --one-file-system "$root"
    debootstrap --variant=minbase "$release" "$root" "$mirror" >"$root.log"
    cp /etc/hosts "$root/etc" # A launcher looks up the name of its own host.

    announce "Testing the bundle with no MPI"
    as_nobody "$root" test/bundle "$1" alone
    test_bundle_under "$root" "$1" "$openmpi/bin/mpicc" "$openmpi/bin/mpiexec" other
    test_bundle_under "$root" "$1" "$mpich/bin/mpicc" "$mpich/bin/mpiexec" mpich
    install_in "$root" mpich environment-modules
    if as_nobody "$root" sh -c 'command -v cc || command -v cpp'; then fail "the minimal Debian has a compiler"; fi
    test_bundle_under "$root" "$1" /usr/bin/mpicc.mpich /usr/bin/mpiexec.mpich mpich
    announce "Testing the module file"
    as_nobody "$root" test/bundle "$1" module modulecmd
    install_in "$root" lmod
    as_nobody "$root" test/bundle "$1" module /usr/share/lmod/lmod/libexec/lmod
}
