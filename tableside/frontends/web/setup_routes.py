"""The other set-up pages: tags, house rules, the parts' health and past games."""

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.routing import Route

from devices.inputs import Button, Part, Press
from engine.events import Event
from engine.game import HouseRule
from engine.view import fullest
from tableside.core.house_rules import value_options
from tableside.core.loop import Loop
from tableside.core.name_menus import Speller, typed_name
from tableside.core.part_health import PART_NAMES
from tableside.core.table import Table
from tableside.frontends.web.archive_reader import ArchiveReader
from tableside.frontends.web.routing import at_the_table, get
from tableside.frontends.web.table_access import ask, pick
from tableside.frontends.web.views import Json, chart_json
from tableside.games.registry import all_house_rules, checked_rule
from tableside.tools.past.archive import Archive, PastGame
from tableside.tools.past.standings import standings
from tableside.tools.stickers.enrolling import Enrolling

MOST_GAMES = 200


class _Rule(Struct):
    name: str
    value: str


class _Choice(Struct):
    prompt: str  # what the page showed
    label: str | None = None  # None goes back
    name: str | None = None  # typed, where the option would have it spelt


def setup_routes(loop: Loop, record: ArchiveReader) -> list[Route]:
    async def health(_: Request) -> list[Json]:
        return [{"name": PART_NAMES[part], "health": loop.table.health.get(part)} for part in Part]

    async def games(_: Request) -> Json:
        return _past_games(*await record.games())

    async def story(request: Request) -> Json:
        game_id = request.path_params["game"]
        return await record.read_about(game_id, lambda archive: _story(archive, game_id))

    return [
        get("/ui/rules", lambda _: ask(loop, _house_rules)),
        at_the_table(loop, "/ui/rules", _Rule, _set_rule),
        at_the_table(loop, "/ui/tags/start", dict, _start_enrolling),
        at_the_table(loop, "/ui/tags/choose", _Choice, _choose_while_enrolling),
        get("/ui/health", health),
        get("/ui/games", games),
        get("/ui/games/{game:int}", story),
    ]


def _house_rules(table: Table) -> list[Json]:
    """Each value is what the lobby has, or else what a rematch would start with."""
    current = table.current
    playing = None if current.in_lobby else current.game
    in_force, otherwise = {}, current.state.rules if current.in_lobby else {}
    next_game = otherwise
    if playing:
        in_force = playing.rules_of(current.state)
        next_game = current.setup.rules_after(playing, current.state, rematch=True)
        otherwise = current.setup.rules_after(playing, current.state, rematch=False)

    def described(rule: HouseRule) -> Json:
        default = next(iter(rule.values), "")
        value = next_game.get(rule.name, default)
        others = {
            "This game": in_force.get(rule.name),
            "New game": otherwise.get(rule.name, default),
        }
        return {
            "name": rule.name,
            "label": rule.label,
            "explanation": rule.explanation,
            "value": value,
            "values": None if rule.of_players else [o.label for o in value_options(rule)],
            "but": [f"{k}: {v or 'nobody'}" for k, v in others.items() if v not in (None, value)],
        }

    sections = {game.title: game.house_rules for game in current.setup.games.values()}
    of_games = [rule for rules in sections.values() for rule in rules]
    sections["Every game, at once"] = tuple(r for r in all_house_rules() if r not in of_games)
    return [{"title": t, "rules": list(map(described, rules))} for t, rules in sections.items()]


def _set_rule(table: Table, _: str, wanted: _Rule) -> None:
    table.current.set_house_rule(*checked_rule(all_house_rules(), wanted.name, wanted.value))
    table.refresh()


def _start_enrolling(table: Table, *_: object) -> None:
    if isinstance(table.setup_task, Enrolling):
        return
    if table.setup_task or table.in_menu:
        raise HTTPException(409, "Somebody is using the table's menu. Try again in a moment.")
    table.begin(Enrolling(table.current))


def _choose_while_enrolling(table: Table, _: str, choice: _Choice) -> None:
    """It works the knob, but for no other task: a phone must not confirm its own seat."""
    view, task = table.scene.view, table.setup_task
    labels = [option.label for option in view.options]
    on_offer = table.in_menu if choice.label is None else choice.label in labels
    if not (isinstance(task, Enrolling) and on_offer and choice.prompt == fullest(view.prompt)):
        raise HTTPException(409, "The table has moved on, so that did not count. Look again.")
    if choice.label is None:
        table.handle(Press(Button.PASS))
        return
    then = view.options[labels.index(choice.label)].then
    if isinstance(then, Speller) and choice.name is not None:
        if isinstance(named := then.finish(typed_name(choice.name)), Event):
            task.take(named)
        table.let_go_of_the_knob()
    else:
        pick(table, labels.index(choice.label))


def _past_games(games: list[PastGame], whole: bool) -> Json:
    notice = ""
    if not whole:
        notice = "Older games cannot be read until the SD card has room."
    elif len(games) > MOST_GAMES:
        notice = f"These are the latest {MOST_GAMES} of {len(games)}. The wins count them all."
    listed = [
        {
            "id": game.id,
            "title": game.title,
            "started": game.started,
            "over": game.over,
            "damaged": game.damaged,
            "winners": game.winners,
            "players": [track.player for track in game.tracks],
        }
        for game in games[:MOST_GAMES]
    ]
    return {"games": listed, "standings": standings(games), "notice": notice}


def _story(archive: Archive, game_id: int) -> Json:
    game = archive.game(game_id)
    if game is None:
        raise HTTPException(404, "There is no such game.")
    turns = archive.turns(game_id)
    told = [" ".join(turn.recaps) for turn in turns if turn.recaps]
    return {
        "chart": chart_json(turns, game.scale),
        "standings": game.standings,
        "awards": game.awards,
        "turns": told,
    }
