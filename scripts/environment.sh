# Sourced by the other scripts: moves to the project's root, and puts its virtual environment on PATH.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

if ! python3 -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))'; then
  echo "Glyphwise needs Python 3.11 to 3.14 as python3." >&2
  exit 2
fi
[ -x .venv/bin/pip ] || python3 -m venv .venv
export PATH="$PWD/.venv/bin:$PATH"

# when_changed STAMP CONTENT COMMAND... runs the command unless it has already succeeded for this content.
when_changed() {
  local stamp=".venv/$1" content=$2
  shift 2
  [ -f "$stamp" ] && [ "$(<"$stamp")" = "$content" ] || { "$@" && echo "$content" >"$stamp"; }
}

# install_locked STAMP PROJECT installs this checkout, such as "." or ".[dev]", with the versions of the lock file.
install_locked() {
  when_changed "$1" "$(cksum pyproject.toml requirements.lock)" \
    pip install --quiet --constraint requirements.lock --editable "$2"
}
