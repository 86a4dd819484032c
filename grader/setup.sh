#!/bin/sh
# Usage: setup.sh check|install [test|lint]
# Finds what is missing. `install` adds it with apt where it can; otherwise it is named.
set -eu
action=$1
extra=${2:-}
debian=
conda=
lacking=

# need DEBIAN-PACKAGES CONDA-PACKAGE TEST...
need() {
    deb=$1 forge=$2
    shift 2
    "$@" >/dev/null 2>&1 || { debian="$debian $deb" conda="$conda $forge"; }
}
# want DEBIAN-PACKAGE WHAT-NEEDS-IT TEST...: conda-forge lacks these, and the rest works without.
want() {
    deb=$1 use=$2
    shift 2
    "$@" >/dev/null 2>&1 || { debian="$debian $deb" lacking="$lacking
Without $deb, $use."; }
}
program() { command -v "$1"; }
library() { pkg-config --exists "$1"; }
header() { echo "#include <$1>" | ${CC:-cc} ${CPPFLAGS:-} -E -; }
openmp() {
    echo 'int omp_get_max_threads(void); int main(void) { return !omp_get_max_threads(); }' |
        ${CC:-cc} ${LDFLAGS:-} -fopenmp -x c - -o /dev/null
}

need "gcc libc6-dev" c-compiler header stdio.h
# gcc brings its own OpenMP library, but clang's is a package apart.
if ${CC:-cc} --version 2>/dev/null | grep -q clang; then need libomp-dev llvm-openmp openmp; fi
need pkg-config pkg-config program pkg-config
need libopenmpi-dev openmpi "${MPICC:-mpicc}" --showme:version
need openmpi-bin "" program mpirun
need libglib2.0-dev glib library glib-2.0
need libjansson-dev jansson library jansson
need libdw-dev "elfutils xz zstd" library libdw
need zlib1g-dev zlib library zlib
need libarchive-dev libarchive library libarchive
need "libcmark-gfm-dev libcmark-gfm-extensions-dev" cmark-gfm library libcmark-gfm
need libncurses-dev ncurses library ncursesw
want libcriterion-dev "the tasks and tests that use Criterion cannot run" library criterion
want libcsv-dev "mpilab grade is left out" header csv.h
case $extra in
test) need tmux tmux program tmux ;;
lint)
    need clang-format clang-format program clang-format
    need clang-tidy clang-tools program clang-tidy
    ;;
esac
[ -n "$debian" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
# An active conda environment that has all that is needed is the user's choice.
if [ "$action" = install ] && { [ -z "${CONDA_PREFIX:-}" ] || [ -n "$conda" ]; } &&
    program apt-get >/dev/null && { [ -z "$as_root" ] || { program sudo >/dev/null && sudo -v; }; }; then
    echo "Installing:$debian"
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $debian
    exit 0
fi

if [ -z "$conda" ]; then
    echo "${lacking#?}" >&2
    exit 0
fi
cat >&2 <<END
Some packages are missing.
  Debian or Ubuntu:  sudo apt-get install$debian   (or: make setup)
  Without sudo:      conda install -c conda-forge$conda
END
exit 2
