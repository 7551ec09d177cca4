# shellcheck shell=bash
# Building for AArch64 on another processor.

# unpack_arm64_packages SYSROOT
# Installing them would remove the host's compiler, so apt gets a state of its own, in which nothing is installed.
unpack_arm64_packages() {
    local state=$1.apt packages archive
    local apt_get=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$state"
        -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
    if [[ -d $1 ]]; then return; fi
    announce "Unpacking arm64 packages in $1"
    mkdir -p "$state"/{lists,archives}/partial "$1.new"
    touch "$state/status"
    # libmpich-dev depends on compilers, so it is taken alone.
    mapfile -t packages < <(awk '$1 ~ /^(build|test)$/ && $2 ~ /-dev$/ && $2 !~ /mpich|asmjit/ { print $2 }' maint/packages.txt)
    "${apt_get[@]}" update
    "${apt_get[@]}" install --yes --download-only --no-install-recommends "${packages[@]}" libmpich12
    (cd "$state/archives" && "${apt_get[@]}" download libmpich-dev)
    for archive in "$state"/archives/*.deb; do dpkg-deb --extract "$archive" "$1.new"; done
    find "$1.new" -type l -lname '/*' -printf '%p\0%l\0' | while read -rd '' link && read -rd '' target; do
        ln -sfn "$1$target" "$link"
    done
    mv "$1.new" "$1"
}

# use_aarch64 FOLDER: sets `settings`, for configure.
use_aarch64() {
    local sysroot=$PWD/$1/sysroot triple=aarch64-linux-gnu
    install_packages aarch64
    unpack_arm64_packages "$sysroot"
    export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/$triple/pkgconfig:$sysroot/usr/share/pkgconfig
    export QEMU_LD_PREFIX=$sysroot
    export QEMU_RESERVED_VA=4G # qemu spends memory on each page that is reserved, and our heap reserves all that it can.
    # shellcheck disable=SC2034 # The caller reads it.
    settings=("--host=$triple" EMULATOR=qemu-aarch64 "CPPFLAGS=--sysroot=$sysroot"
        "LDFLAGS=--sysroot=$sysroot -Wl,-rpath-link,$sysroot/usr/lib/$triple:$sysroot/lib/$triple" MPI_LIBS=-lmpich
        "MPI_CFLAGS=-I$sysroot/usr/include/$triple/mpich")
}
