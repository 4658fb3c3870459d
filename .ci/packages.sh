# shellcheck shell=bash
# shellcheck disable=SC2034 # The scripts that source this file use the lists.
# The Debian and Ubuntu packages that the project needs, and a function that installs them.

build_packages=(gcc libc6-dev cmake ninja-build libvulkan-dev glslc glslang-tools spirv-tools
    mesa-vulkan-drivers)
test_packages=("${build_packages[@]}" g++ pkg-config python3 libcmocka-dev vulkan-validationlayers)
lint_packages=(git clang clang-format clang-tidy flake8 mypy shellcheck)

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed \
        >/dev/null
}

is_offered() {
    LC_ALL=C apt-cache policy "$1" | grep 'Candidate: [^(]' >/dev/null
}

# Installs those of the named packages that are missing. Where it cannot, it names them and lets the
# build go on, since they may be there under other names and CMake says what it really lacks.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi

    local package missing=() offered=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package in "$@"; do
        is_installed "$package" && continue
        # Older releases have no glslc, and glslang then compiles the shaders.
        [[ $package == glslc ]] && is_installed glslang-tools && continue
        missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    # One unreachable source fails the update, yet the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    for package in "${missing[@]}"; do
        if [[ $package != glslc ]] || is_offered "$package"; then
            offered+=("$package")
        fi
    done
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${offered[@]}" >&2 ||
        echo "That failed. If the build does too, run as root: apt-get install ${offered[*]}" >&2
}
