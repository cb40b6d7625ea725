# Shared by the scripts. Sourcing it moves to the root of the checkout.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

tool_packages=(g++ cmake ninja-build libbenchmark-dev libcli11-dev libfmt-dev libjs-chart.js libsqlite3-dev
  libxxhash-dev nlohmann-json3-dev)
test_packages=(libboost-context-dev libfftw3-dev libgmock-dev libgtest-dev)

fail() {
  echo "$(basename "$0"): $2" >&2
  exit "$1"
}

# Installs those of the Debian packages that are missing. On other systems CMake names what it cannot find.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq || true # one stale source should not stop the others
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
    fail 3 "cannot install ${missing[*]}"
}

# Arguments go to CMake.
configure() {
  [[ ! -d /usr/local/cuda/bin ]] || PATH=$PATH:/usr/local/cuda/bin
  command -v nvcc >/dev/null || fail 3 "nvcc was not found; install CUDA Toolkit 12 or 13, and put its bin on PATH"
  local generator=()
  if [[ ! -f build/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S . -B build --log-level=WARNING "${generator[@]}" "$@"
}

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
