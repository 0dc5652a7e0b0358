# shellcheck shell=sh
# Sourced from the project's top: puts a Python with Pyxel, ruff and mypy on the PATH.
need "Python 3.11 or later" "python3 -m venv --help" python3 python3-venv
[ -x target/python/bin/pip ] || python3 -m venv target/python
PATH="$PWD/target/python/bin:$PATH"
pip install --quiet --disable-pip-version-check pyxel==2.9.9 ruff==0.17.8 mypy==2.5.0
