#!/usr/bin/env bash
# Installs the programs that `npm run bench` times beside Bandsight. Needs micromamba, and root for apt.
set -euo pipefail
cd "$(dirname "$0")/../.."

micromamba create -y -p "${BANDSIGHT_PEERS:-$PWD/.bench/peers}" -c conda-forge python=3.12 \
  numpy scipy pillow pyyaml gdal rasterio opencv scikit-image mahotas scikit-learn xgboost pywavelets spectral
apt-get update
apt-get install -y --no-install-recommends time otb-bin
