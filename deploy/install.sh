#!/bin/sh
# Installs, updates or removes the service. See --help.
set -eu
above=$(dirname "$(dirname "$(readlink -f "$0")")")
exec /usr/bin/python3 -I -B -c 'import sys
sys.path.append(sys.argv.pop(1))
from deploy.install import main
main()' "$above" "$@"
