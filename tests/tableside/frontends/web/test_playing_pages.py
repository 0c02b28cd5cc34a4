"""Both games, played on phones in Chromium while the TV follows."""

import pytest
from playwright.sync_api import expect

from devices.inputs import Button, Health, Part, Press
from engine.events import EndGame, Shake, UseCard
from tests.tableside.frontends.web.browser import button, click, press, shows, type_code

pytestmark = pytest.mark.slow

TWO = ("Ann", "Bob")


def sit_down(party, phone, name):
    phone.get_by_label("Your name").fill(name)
    button(phone, "Sit down").click()
    expect(phone.locator(".check")).to_be_visible()
    party.choose("Yes")
    expect(phone.locator("#me")).to_contain_text(name)


def test_from_pairing_to_the_winner_in_the_dick_sits(throw_party, screens):
    party, ann, bob = throw_party(), screens.blank(), screens.blank()
    ann.goto(party.url)
    type_code(ann, "12")
    expect(ann.get_by_role("alert")).to_contain_text("That is not the code")
    type_code(ann, party.server.code)
    shows("Anyone: pick a game", ann)
    bob.goto(party.server.invitation.link)
    tv = screens.tv(party)

    press(ann, "The Dick Sits")
    shows("Anyone: which deck?", ann, tv)
    party.choose(party.scene.view.options[0].label)
    sit_down(party, ann, "Ann")
    sit_down(party, bob, "Bob")
    expect(tv.locator(".seats b")).to_have_text(TWO)
    press(bob, "All seated")
    press(ann.locator("#moves"), "Ann")

    shows("Ann: tap a dick", ann, bob, tv)
    press(ann, "Draw a dick", "Dick 7")
    shows("Ann: sit or shit?", ann, tv)
    expect(ann.locator("#prompt h2")).to_have_text("Your move")
    expect(bob.locator("#prompt h2")).to_have_text("The Dick Sits")
    press(ann, "Sit")
    shows("Ann: shake the box", tv)
    party.do(Shake())
    shows("Bob: press Reveal", ann, bob, tv)
    press(ann, "Play a card", "Lube")
    for page in (tv, bob):
        expect(page.locator(".card", has_text="Lube")).to_contain_text("roll +2")
    expect(tv.get_by_label("The die is hidden")).to_be_visible()

    press(bob, "Reveal")
    expect(tv.locator("#reveal").get_by_label("Die: 4")).to_be_visible()
    expect(tv.locator("#reveal .term b")).to_have_text(["4", "2", "1", "7", "7"])
    expect(tv.locator(".lane .score")).to_have_text(["1", "0"])
    expect(tv.get_by_label("Ann", exact=True).get_by_label("Stretch 2 of 9")).to_be_attached()
    expect(tv.locator("#recent")).to_contain_text("Ann sat on Dick 7")
    tv.clock.run_for(4000)
    expect(tv.locator("#reveal")).to_be_hidden()

    shows("Bob: tap a dick", bob)
    press(bob, "Draw a dick", "Dick 9")
    shows("Bob: sit or shit?", bob, tv)
    expect(tv.locator(".lane[aria-current]")).to_contain_text("Bob")
    press(bob, "Shit")
    shows("Ann: tap a dick", bob, tv)
    press(bob, "Undo")
    shows("Bob: sit or shit?", ann, tv)
    press(ann, "Menu")
    click(button(ann, "End game"))
    press(ann, "Yes, end the game")
    shows("Ann wins!", ann, bob, tv)
    expect(tv.get_by_label("Dicks by turn. At the end: Ann 1, Bob 0")).to_be_visible()


def test_turns_of_tokens(throw_party, screens):
    party = throw_party("tokens", players=TWO, rules={"creatures-to-win": "2"})
    ann, bob = (screens.paired(party, seat=name) for name in TWO)
    tv = screens.tv(party)
    press(ann, "Draw a card", "Soldier")
    shows("Bob: draw and tap", ann, bob, tv)
    expect(tv.get_by_label("Ann", exact=True).locator(".chip")).to_have_text(["Soldier"])
    expect(tv.locator("#status")).to_contain_text("Deck: 31 cards")
    click(button(bob.locator("#players"), "Soldier"))
    expect(bob.get_by_role("dialog")).to_contain_text("salute someone")
    bob.keyboard.press("Escape")

    press(ann, "Soldier: salute")
    press(ann, "Bob")
    expect(tv.locator(".pile", has_text="Open drinks")).to_contain_text("Bob1 drink")
    expect(bob.locator("#counts")).to_contain_text("You: 1 drink")

    press(bob, "Draw a card", "Treasure")
    expect(tv.locator("#news")).to_contain_text("Treasure")
    party.do(Shake())
    press(bob, "Reveal")
    expect(tv.locator("#reveal .verdict")).to_contain_text("won")
    press(bob, "Pass")
    shows("Ann: draw and tap", ann, tv)
    press(ann, "Draw a card", "Swan")
    shows("Ann wins!", ann, bob, tv)
    expect(tv.get_by_label("Creatures by turn. At the end: Ann 2, Bob 0")).to_be_visible()


def test_each_phone_shows_its_own_hand_and_the_tv_shows_none(throw_party, screens):
    hands = {"Ann": ["Lube", "Slick", "Yoga", "Studs"], "Bob": ["Dare", "Curse", "Snack", "Clench"]}
    party = throw_party("sits", players=TWO, rules={"track-hands": "on"})
    pages = {name: screens.paired(party, seat=name) for name in TWO} | {"TV": screens.tv(party)}
    dealt = hands["Ann"] + hands["Bob"]
    party.do(*(UseCard(name, 1) for name in dealt))
    shows("Ann: tap a dick", *pages.values())
    for name, page in pages.items():
        expect(page.locator("#hand h3")).to_have_text(hands.get(name, []))
        assert [card for card in dealt if card in page.content()] == hands.get(name, [])
    party.do(UseCard("Dick 5"), Shake())
    shows("Bob: press Reveal", pages["Ann"])
    press(pages["Ann"], "Play Lube")
    expect(pages["TV"].locator("#stage")).to_contain_text("Lube")
    expect(pages["Ann"].locator("#hand h3")).to_have_text(hands["Ann"][1:])


def test_pairing_a_seat_and_a_turn_by_keyboard_alone(party, screens):
    phone = screens.blank()

    def choose(label):
        target = button(phone, label)
        expect(target).to_be_enabled()
        for _ in range(40):
            if target.evaluate("node => node.matches(':focus-visible')"):
                return phone.keyboard.press("Enter")
            phone.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {label}")

    phone.goto(party.url)
    expect(phone.get_by_label("Type the table's code")).to_be_focused()
    phone.keyboard.type(party.server.code + "\n")
    choose("Ann")
    expect(phone.locator(".check")).to_be_visible()
    party.choose("Yes")
    choose("Draw a dick")
    choose("Dick 5")
    shows("Ann: sit or shit?", phone)
    choose("Shit")
    shows("Bob: tap a dick", phone)


def test_the_tv_shows_the_knobs_menu_and_a_part_that_is_down(party, screens):
    tv = screens.tv(party)
    party.do(Health(Part.READER, False), Press(Button.MENU))
    expect(tv.locator("#status")).to_contain_text("Reader is down")
    expect(tv.locator("#panel li[aria-current]")).to_have_text(party.scene.view.options[0].label)
    party.do(EndGame())
    expect(tv.locator("#panel")).to_be_empty()


def test_the_tv_shows_a_qr_code_once_phones_could_reach_the_table(party, screens, monkeypatch):
    tv = screens.tv(party)
    expect(tv.locator("#invite")).to_contain_text("To let phones in")
    monkeypatch.setattr("tableside.frontends.web.invitation.hosts_of", lambda _: ("pi.invalid",))
    party.server.invitation.look_up_hosts()
    party.do(UseCard("Dick 5"))
    assert tv.get_by_alt_text("QR code").evaluate("img => img.decode().then(() => img.width)")
