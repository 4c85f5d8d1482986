"""What can be tuned, and the files that say so."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

FORMAT_VERSION = 1
AUTO = "auto"
LEAST_SHARE = 0.03
MOST_KNOBS = 48

# The keys that lead to a setting, from `packages` on.
Keys = tuple[str, ...]
Value = str | int | tuple[int, ...]
# It has only the settings that are not `auto`.
Settings = dict[Keys, Value]


@dataclass(frozen=True)
class Knob:
    keys: Keys
    values: tuple[Value, ...]
    # Of the profile's samples, in the place that it belongs to.
    share: float

    @property
    def name(self) -> str:
        return " / ".join(self.keys[1::2] + self.keys[-1:])


def _find_knobs(keys: Keys, entries: Mapping[str, Any] | None) -> Iterator[Knob]:
    for name, entry in (entries or {}).items():
        for key, value in entry.items():
            if key in ("functions", "loops"):
                yield from _find_knobs((*keys, name, key), value)
            elif isinstance(value, list):
                values = tuple(tuple(each) if isinstance(each, list) else each for each in value)
                yield Knob((*keys, name, key), values, entry["share"])


def read_hot_knobs(space: Path) -> list[Knob]:
    """Reads what `-tuning-space` wrote with a profile. The hottest come first."""
    knobs = _find_knobs(("packages",), yaml.safe_load(space.read_text(encoding="utf-8"))["packages"])
    return sorted((knob for knob in knobs if knob.share >= LEAST_SHARE), key=lambda knob: -knob.share)[:MOST_KNOBS]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(tuple, lambda dumper, sizes: dumper.represent_sequence("tag:yaml.org,2002:seq", sizes, True))


def format_settings(settings: Settings, comment: str = "") -> str:
    tree: dict[str, Any] = {"version": FORMAT_VERSION, "packages": {}}
    for keys, value in sorted(settings.items(), key=lambda setting: (len(setting[0]), setting[0])):
        node = tree
        for key in keys[:-1]:
            node = node.setdefault(key, {})
        node[keys[-1]] = value
    text = yaml.dump(tree, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)
    return f"# {comment}\n{text}" if comment else text
