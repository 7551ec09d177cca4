# shellcheck shell=bash
# Installing the groups of maint/packages.txt.

is_installed() { [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

apt_install() {
    local apt_get=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    if [[ $(id -u) -ne 0 ]]; then
        command -v sudo >/dev/null || return 1
        apt_get=(sudo "${apt_get[@]}")
    fi
    announce "Installing $*"
    "${apt_get[@]}" update && "${apt_get[@]}" install --yes --no-install-recommends "$@"
}

# lacks_packages GROUP
lacks_packages() {
    local group package
    while read -r group package _; do
        if [[ $group == "$1" ]] && ! is_installed "$package"; then return 0; fi
    done <maint/packages.txt
    return 1
}

# Without asking for a password.
may_use_apt() { command -v apt-get >/dev/null && { [[ $(id -u) -eq 0 ]] || sudo -n true 2>/dev/null; }; }

# install_packages GROUP...
# What cannot be installed is listed, and the work goes on: on a cluster it may well come from environment modules,
# and configure names whatever is really absent.
install_packages() {
    local group package description missing=() listing=
    while read -r group package _ description; do
        if [[ " $* " == *" $group "* ]] && ! is_installed "$package"; then
            missing+=("$package")
            listing+="  $description (Debian package $package)"$'\n'
        fi
    done <maint/packages.txt
    if [[ ${#missing[@]} -eq 0 ]]; then return; fi
    if command -v apt-get >/dev/null && apt_install "${missing[@]}"; then return; fi
    printf 'These cannot be installed from here. Install any that you lack:\n%s' "$listing" >&2
}
