"""`gomlir tune` runs this file, with its own path as the first argument."""

import sys
from importlib.util import find_spec
from pathlib import Path

sys.path[0] = str(Path(__file__).parent.parent)

from gomlir_tuner.arguments import parse  # noqa: E402

args, flags = parse(sys.argv[2:])
if missing := [name for name in ("matplotlib", "optuna", "yaml") if not find_spec(name)]:
    sys.exit(f"gomlir tune: {sys.executable} lacks {', '.join(missing)}: pip install matplotlib optuna PyYAML")

from gomlir_tuner.command import main  # noqa: E402

sys.exit(main(sys.argv[1], args, flags))
