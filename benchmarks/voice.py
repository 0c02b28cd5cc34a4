"""Whether a speech recogniser gets the right player and action from what the table says.

python -m benchmarks.voice [--prompts N] [--seed N] [KEY=VALUE ...]

The keys are those of `[voice]`, and docs/voice.md says what to install. Exits with 1 on a miss.
"""

import argparse
import re
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from difflib import SequenceMatcher
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

import msgspec
import numpy as np
from scipy.io import wavfile
from scipy.signal import resample_poly
from transformers import pipeline

from devices.board import PiBoard
from devices.clock import SystemClock
from devices.inputs import Health, Part
from devices.registry import driver_spec
from tableside.frontends.panel.speech import Announcer
from tests.tableside.frontends.panel import glances

TARGET = 0.9
PLAYERS = ("Ann", "Bob", "Maria", "David", "Sophie", "Tom")
WHISPER_HERTZ = 16_000
LATEST_ACTION = 10  # words after the name, since what the player needs may come between


class Prompt(NamedTuple):
    line: str  # all that the voice says after that input
    player: str
    action: str  # the prompt's verb, or its question word
    words: str  # the prompt alone


def prompts_of(key: str, random: Random) -> Iterator[Prompt]:
    """From bots' games. The actions take turns, so that the commonest does not fill the sample."""
    game, by_action = glances.game_of(key), defaultdict(list)
    for _ in range(4):
        for step in glances.by_bots(key, PLAYERS, random.randrange(10**6)):
            scene, said = glances.scene_after(game, *step), []
            Announcer(SimpleNamespace(say=lambda *line, to=said: to.append(line[0]))).show(scene)
            if found := re.match(
                rf"({'|'.join(PLAYERS)})\b[^:,]*(?:, which.*)?: (\w+)", scene.view.speech[-1]
            ):
                by_action[found[2]].append(Prompt(said[0], *found.groups(), found.string))
    shuffled = [random.sample(prompts, len(prompts)) for prompts in by_action.values()]
    return filter(None, chain.from_iterable(zip_longest(*shuffled)))


@cache
def sound_of(word: str) -> str:
    """So that Anne counts for Ann."""
    phonemes = subprocess.check_output(
        ["espeak-ng", "-q", "-x", "-v", "en-us"], input=word.encode()
    )
    return re.sub(r"[',\s]", "", phonemes.decode())


def sounds_of(text: str) -> list[str]:
    return [*map(sound_of, re.findall(r"[a-z]+|\d+", text.lower()))]


def word_for_word(prompt: Prompt, heard: str) -> bool:
    """The action must be heard, and the last name before it must be the player's."""
    sounds, names = sounds_of(heard), {*map(sound_of, PLAYERS)}
    for at in (at for at, sound in enumerate(sounds) if sound == sound_of(prompt.action)):
        named = [sound for sound in sounds[max(at - LATEST_ACTION, 0) : at] if sound in names]
        if named[-1:] == [sound_of(prompt.player)]:
            return True
    return False


def nearest(known: Iterable[Prompt], heard: str) -> tuple[str, str]:
    """The player and the action of whichever prompt sounds most like the end of what was heard."""
    ending = "".join(sounds_of(heard))

    def likeness(prompt: Prompt) -> float:
        sound = "".join(sounds_of(prompt.words))
        return SequenceMatcher(None, sound, ending[-len(sound) :]).ratio()

    # Every player is a candidate for every action.
    wordings = {(each.words.replace(each.player, "{0}"), each.action) for each in known}
    choices = (
        Prompt("", p, action, w.format(p)) for w, action in sorted(wordings) for p in PLAYERS
    )
    return max(choices, key=likeness)[1:3]


def recorded(lines: list[str], keys: dict[str, str]) -> Iterator[Any]:
    """The real driver plays each line into a file, through ALSA."""
    with tempfile.TemporaryDirectory() as folder:
        spec, file = driver_spec(Part.VOICE, keys.get("driver", "")), Path(folder, "line.wav")
        keys = keys | {"speaker": f"file:'{file}',wav"}
        settings, reports = msgspec.convert(keys, spec.settings, strict=False), list[Health]()
        with closing(spec.open(PiBoard(), settings, SystemClock(), reports.append)) as voice:
            for line in lines:
                voice.say(line)
                while voice.busy:
                    voice.step()
                    if reports and not reports[-1].working:
                        raise SystemExit(reports[-1].detail)
                    time.sleep(0.01)
                hertz, samples = wavfile.read(file)
                yield resample_poly(samples / 32768, WHISPER_HERTZ, hertz).astype(np.float32)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prompts", type=int, default=200, help="half from each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("keys", nargs="*")
    options = parser.parse_args()
    random = Random(options.seed)
    games = [list(prompts_of(key, random)) for key in ("sits", "tokens")]
    prompts = [prompt for game in games for prompt in game[: options.prompts // 2]]
    listen = pipeline("automatic-speech-recognition", "openai/whisper-tiny")
    plainly = {"language": "en", "num_beams": 1, "max_new_tokens": 80}
    keys, right, exact = dict(pair.split("=", 1) for pair in options.keys), 0, 0
    for prompt, sound in zip(prompts, recorded([p.line for p in prompts], keys), strict=True):
        heard = listen(sound, generate_kwargs=plainly)["text"]
        right += (passed := nearest(chain(*games), heard) == (prompt.player, prompt.action))
        exact += word_for_word(prompt, heard)
        print(f"{'ok  ' if passed else 'MISS'} {prompt.line}\n    {heard}", flush=True)
    print(f"Of {len(prompts)} prompts, the player and the action were right in {right},")
    print(f"and were written down word for word in {exact}.")
    return 0 if right >= TARGET * len(prompts) else 1


if __name__ == "__main__":
    raise SystemExit(main())
