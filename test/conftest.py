"""Configures pytest, which runs the files `test_*.py`: see docs/testing.md."""

import os
import sys
from pathlib import Path

_build = Path(os.environ.get("GOMLIR_BUILD", Path(__file__).resolve().parents[1] / "build"))

sys.path.insert(0, str(_build / "python"))
os.environ["PYTHONPATH"] = str(_build / "python")
os.environ["PATH"] = os.pathsep.join([str(_build / "bin"), os.environ["PATH"]])
os.environ.setdefault("GOMLIRCACHE", str(_build / "cache"))
os.environ.update(GOENV="off", GOPROXY="off", GOTOOLCHAIN="local", GOWORK="off")
