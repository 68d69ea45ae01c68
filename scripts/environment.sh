# Sourced by the other scripts: moves to the project's root, and puts its virtual environment on PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  echo "Glyphwise needs Python 3.11 or later as python3." >&2
  exit 2
fi
[ -x .venv/bin/pip ] || python3 -m venv .venv
export PATH="$PWD/.venv/bin:$PATH"

# when_changed STAMP FILE COMMAND... runs the command unless it has already succeeded for this content of the file.
when_changed() {
  local stamp=".venv/$1" file=$2
  shift 2
  cmp -s "$file" "$stamp" || { "$@" && cp "$file" "$stamp"; }
}
