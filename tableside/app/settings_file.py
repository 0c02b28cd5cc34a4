"""Reading the settings file, and explaining what is wrong with one."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, product
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from devices.inputs import Part
from devices.registry import driver_names, every_spec
from devices.settings import HEADER_PINS, PartSettings
from tableside.errors import UserError, suggestion
from tableside.frontends.web.address import parse_address
from tableside.names import problem_with
from tableside.paths import default_settings_file
from tableside.settings import Settings, part_with_driver, rule_word
from tableside.text_files import read_text, tidy

MOST_BYTES = 64_000
MOST_CHARACTERS, MOST_NESTING = 4096, 5  # of one key or value

S = TypeVar("S", bound=Settings | PartSettings)

_ORDINARY_PINS = range(2, 28)  # 0 and 1 are kept for a HAT's memory
_PLAIN_TYPES = {
    "`int`": "a whole number",
    "`int | null`": "a whole number",
    "`int | str | null`": 'a port, or "HOST:PORT"',
    "`str`": "text in quotes",
    "`str | null`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list in [brackets]",
    "`object`": "a [section]",
    "`float`": "a decimal number",
    "`date`": "a date",
    "`time`": "a time",
    "`datetime`": "a date",
}
_SYNTAX_REMEDIES = {
    "Cannot overwrite": "It is set twice: remove one.",
    "Cannot declare": "Put the section's settings under one heading.",
    "Unescaped": "Write paths with / between folders.",
}
_PIN_REMEDY = "Expected a BCM number from 0 to 27, with no quotes."
_LINE_REMEDIES = {
    r"^[^#]*[^\S \t]": "The line has a special space, as pasted text may. Type it again.",
    r"^[\s\w.]*pin\s*=": _PIN_REMEDY,
}
_ABSURD = "is nested too deeply, or is far too long. Write it as docs/settings.md shows."
_USUAL_SYNTAX = 'Write key = value, with text in "straight quotes" and true or false in lower case.'


class Written(NamedTuple):
    settings: Settings
    unnamed: frozenset[Part]  # the file sets nothing for these, so they are only presumed


def load_settings(chosen: Path | None) -> Settings:
    return load_written(chosen).settings


def load_written(chosen: Path | None) -> Written:
    """The chosen file, else the default one, else the defaults."""
    path = chosen or default_settings_file()
    if chosen is None and not path.exists():
        return Written(Settings(), frozenset(Part))
    return parse_settings(read_text(path, MOST_BYTES), path)


def parse_settings(text: str, path: Path) -> Written:
    return _SettingsFile(path, text).read()


def lines_with_keys(text: str) -> Iterator[tuple[int, list[str]]]:
    """The number of each heading and each line that sets something, with its whole key."""
    section: list[str] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if header := re.match(r"\s*\[([^\]]+)\]\s*(#|$)", line):
            yield number, (section := _key_parts(header[1]))
        elif "=" in line and not line.lstrip().startswith("#"):
            yield number, section + _key_parts(line.partition("=")[0])


class _SettingsFile:
    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._text = text

    def read(self) -> Written:
        table = self._parse()
        unnamed = frozenset(part for part in Part if not table.get(part))
        settings = self._convert(table)
        self._check_pins(settings)
        if settings.web is not None:
            with self._about("web"):
                parse_address(settings.web)
        players = tuple(tidy(name) for name in settings.players)
        if problem := problem_with(players):
            raise self._error(["players"], problem)
        deck = settings.deck and str(self._path.parent / os.path.expanduser(settings.deck))
        rules = settings.rules and self._rules(settings)
        return Written(replace(settings, players=players, deck=deck, rules=rules), unnamed)

    def _parse(self) -> dict[str, Any]:
        import tomllib  # a table with no settings file starts without it

        # tomllib's time and memory grow with the square of a dotted key's length.
        if dotted := re.search(r"(?m)^(?![ \t]*#)([^.\n]*\.){100}", self._text):
            line = self._text.count("\n", 0, dotted.start()) + 1
            raise UserError(f"{self._path}:{line}: this line {_ABSURD}")
        try:
            table = tomllib.loads(self._text)
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).partition(" (at ")
            found = re.search(r"line (\d+)", place)
            lines = self._text.rstrip("\n").split("\n")
            line = min(int(found[1]), len(lines)) if found else len(lines)
            remedy = _syntax_remedy(cause, lines[line - 1])
            raise UserError(f"{self._path}:{line}: {cause:.200}. {remedy}") from None
        except (RecursionError, ValueError):
            raise UserError(f"{self._path}: a setting {_ABSURD}") from None
        if key := next((key for key, value in table.items() if _is_absurd([key, value])), None):
            raise self._error([key], f"{key:.60} {_ABSURD}")
        return table

    def _convert(self, table: dict[str, Any]) -> Settings:
        sections = {part: table.pop(part) for part in Part if isinstance(table.get(part), dict)}
        # A heading with nothing under it must not switch the voice on.
        parts = {part.value: self._part(part, keys) for part, keys in sections.items() if keys}
        return replace(self._checked(table, Settings, []), **parts)

    def _part(self, part: Part, section: dict[str, Any]) -> PartSettings:
        with self._about(part, "driver"):
            usual = part_with_driver(part, section.get("driver", driver_names(part)[0]))
        return self._checked(section | {"driver": usual.driver}, type(usual), [part])

    def _checked(self, table: dict[str, Any], kind: type[S], section: list[str]) -> S:
        try:
            return msgspec.convert(table, kind)
        except msgspec.ValidationError as error:
            cause, _, place = str(error).partition(" - at `$.")
        if unknown := re.search(r"unknown field `(.*)`", cause, re.DOTALL):
            name, keys = unknown[1], [*section, unknown[1]]
            if home := _where_it_belongs(name, *section):
                raise self._error(keys, f"'{name}' is in the wrong place. {home}")
            hint = suggestion(name, kind.__struct_fields__)
            raise self._error(keys, f"there is no setting '{tidy(name):.60}'. {hint}")
        key = re.split(r"\W", place)[0]
        keys = [*section, key]
        if key.endswith("pin"):
            raise self._error(keys, _not_a_pin(".".join(keys), table[key]))
        for jargon, plain in _PLAIN_TYPES.items():
            cause = cause.replace(jargon, plain)
        if form := getattr(kind, "expected", {}).get(key):
            cause = f"Expected {form}"
        raise self._error(keys, f"{'.'.join(keys)} is wrong. {cause}.")

    def _rules(self, settings: Settings) -> dict[str, str]:
        from tableside.games.registry import all_house_rules, checked_rule  # slow to import

        known = all_house_rules()
        names = {rule.name for rule in known}
        rules: dict[str, str] = {}
        for name, value in settings.rules.items():
            with self._about("rules", name):
                if name not in names and (home := _where_it_belongs(name)):
                    raise UserError(f"'{name}' is in the wrong place. {home}")
                rule, word = checked_rule(known, name, rule_word(value))
                if any(each.of_players and each.name == rule for each in known):
                    _check_names(rule, value)
            rules[rule] = word
        return rules

    def _check_pins(self, settings: Settings) -> None:
        enabled = {section: part for section, part in settings.parts.items() if part.enabled}
        claims = [(section, claim) for section, part in enabled.items() for claim in part.claims()]
        taken = {claim.pin for _, claim in claims}
        free = ", ".join(str(pin) for pin in _ORDINARY_PINS if pin not in taken)
        for (section, claim), (other_section, other) in combinations(claims, 2):
            if claim.clashes_with(other):
                first, second = [section, claim.key], [other_section, other.key]
                clash = f"{'.'.join(first)} and {'.'.join(second)} both use pin {claim.pin}"
                movable = first[1].endswith("pin") or second[1].endswith("pin")
                remedy = f"Free pins: {free}." if movable else "Give each a bus of its own."
                buses = product((other_section, section), ("spi_bus", "spi_device"))
                suspects = (second, first, *map(list, buses))
                written = (keys for keys in suspects if self._line_of(keys, exact=True))
                raise self._error(next(written, first), f"{clash}. {remedy}")

    def _line_of(self, keys: list[str], exact: bool = False) -> int | None:
        """The line that sets these keys, or failing that their section."""
        nearest = None
        for number, here in lines_with_keys(self._text):
            if here[: len(keys)] == keys:
                return number
            if not exact and here == keys[: len(here)]:
                nearest = number
        return nearest

    @contextmanager
    def _about(self, *keys: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            raise self._error([*keys], str(error)) from None

    def _error(self, keys: list[str], problem: str) -> UserError:
        return UserError(f"{self._path}:{self._line_of(keys) or 1}: {problem}")


def _is_absurd(value: object, depth: int = 0) -> bool:
    if isinstance(value, dict | list):
        inside = [*value, *value.values()] if isinstance(value, dict) else value
        return depth == MOST_NESTING or any(_is_absurd(one, depth + 1) for one in inside)
    if isinstance(value, int):
        return value.bit_length() > 63
    return len(str(value)) > MOST_CHARACTERS


def _syntax_remedy(cause: str, line: str) -> str:
    remedies = [text for start, text in _SYNTAX_REMEDIES.items() if cause.startswith(start)]
    remedies += [text for sign, text in _LINE_REMEDIES.items() if re.match(sign, line)]
    key = _key_parts(line.partition("=")[0])[-1]
    remedies += [
        f"Expected {form}." for s in every_spec() if (form := s.settings.expected.get(key))
    ]
    return remedies[0] if remedies else _USUAL_SYNTAX


def _key_parts(dotted: str) -> list[str]:
    return [part.strip().strip("\"'") for part in dotted.split(".")]


def _where_it_belongs(key: str, section: str = "") -> str | None:
    """TOML gives a key to the section above it, which catches whoever adds a line at the end."""
    from tableside.games.registry import all_house_rules

    if key in Settings.__struct_fields__:
        return "Move it to the top, above the first [section]."
    specs = [spec for spec in every_spec() if key in spec.settings.__struct_fields__]
    if drivers := [f'"{spec.name}"' for spec in specs if spec.kind == section]:
        return f"It goes with driver = {' or '.join(drivers)}."
    homes: list[str] = [*dict.fromkeys(spec.kind for spec in specs)]
    if any(rule.name == key for rule in all_house_rules()):
        homes.append("rules")
    return f"Move it under {' or '.join(f'[{home}]' for home in homes)}." if homes else None


def _not_a_pin(key: str, value: object) -> str:
    by_position = {position: pin for pin, position in HEADER_PINS.items()}
    problem = f"{key} is wrong. {_PIN_REMEDY}"
    if isinstance(value, int) and not isinstance(value, bool) and value in by_position:
        return f"{problem} Pin {value} of the header is BCM {by_position[value]}."
    return problem


def _check_names(rule: str, value: object) -> None:
    names = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) for name in names):
        raise UserError(f'{rule} takes names in quotes, such as ["Ann", "Bob"], or [] for nobody.')
