#!/bin/sh
# Gradescope runs this once, as root, to make its image. mpilab is installed beside /autograder and
# not in it, so that submissions can be shut out of that whole folder.
set -eu
cd "$(dirname "$0")/mpilab"
prefix=$(realpath -m ../../../opt/mpilab)

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends make
make setup
make -j2 install PREFIX="$prefix"

# A starter falls short, which is status 1. Status 2 means that this image cannot grade.
"$prefix/bin/mpilab" check --all --dir labs --jobs 1 || [ $? -eq 1 ]
