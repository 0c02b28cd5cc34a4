"""The line that says which key to press next."""

from tableside.frontends.terminal.keyboard import Keyboard
from tableside.frontends.terminal.situation import Situation


def status_of(keyboard: Keyboard) -> str:
    table, situation = keyboard.virtual.table, keyboard.virtual.situation
    if keyboard.message:
        return keyboard.message
    if keyboard.explaining:
        return "Any key goes back to the game."
    if keyboard.spelling:
        return "Type the name, then press Enter. Esc gives up."
    if keyboard.discarding:
        return "Which card will you discard when you recharge? Press its number."
    if situation and table.scene.view.over:
        return "Game over. Pick what comes next by its number, or q to quit."
    if keyboard.menus:
        return "Pick by number. p goes back."
    if keyboard.listing.numbers:
        return "Type the number, or use the arrows. Enter takes it."
    if situation and table.scene.turned:
        return "Enter takes the marked option. Esc lets go of the knob."
    if situation is None or keyboard.listing.on_the_knob:
        marked = " Enter takes the marked one." * (table.scene.position is not None)
        return f"Pick an option by its number.{marked}" + " p goes back." * table.in_menu
    return _in_play(situation)


def _in_play(situation: Situation) -> str:
    if situation.catching_up:
        return "Make the move that was missed, then press Enter to catch up."
    if situation.bots_move is None:
        people = [player for player in situation.awaited if player in situation.people]
        return f"{', '.join(people)}: {situation.dealer.advice()}."
    if situation.paused:
        return "The bots are waiting. Space lets them go on; u undoes more."
    if chances := situation.chances:
        ways = dict.fromkeys(way for ways in chances.values() for way in ways)
        who = next(iter(chances)) if len(chances) == 1 else "Anyone"
        return f"{who} may {' or '.join(ways)}. Space goes on."
    return "The bots are playing. Space hurries them."
