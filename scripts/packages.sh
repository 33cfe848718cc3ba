# shellcheck shell=bash
# Sourced by the other scripts: what cuweld needs from Debian or Ubuntu, and how to get it.

build_packages=(
  g++ cmake make ninja-build python3 python3-jinja2 python3-venv ca-certificates
  libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libuv1-dev libxxhash-dev
  libpcre2-dev libpugixml-dev libclang-dev
)

# Installs those of its arguments, and of build_packages, that are missing.
install_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query > /dev/null; then
    echo "Not Debian or Ubuntu: install the equivalents of: ${build_packages[*]} $*" >&2
    return
  fi
  for package in "${build_packages[@]}" "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} > 0)); then
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --no-install-recommends "${missing[@]}" > /dev/null
  fi
}
