"""From the QR code to a seat, and from one game to the next."""

import re

from playwright.sync_api import expect

from tests.support.browser import more, press, sees
from tests.support.server import eventually


def seated(served):
    return [player["name"] for player in served.view()["players"]]


def open_seat(page, name):
    seat = page.locator(f'#menu [data-key="{name}"]')
    seat.locator("summary").click()
    return seat


def play_for(served, page):
    """From now on the programs answer for this page's seat too."""
    served.tokens.append(page.context.cookies()[0]["value"])


def test_a_guest_types_a_name_and_taps_once(serve, devices):
    served = serve()
    served.join("Ann")
    ben = devices.phone(served, "Ben")
    assert seated(served) == ["Ann", "Ben"]
    expect(ben.locator(".roster .own")).to_contain_text("Ben")
    expect(ben.get_by_role("button", name="Start")).to_have_count(0)
    served.join("Cleo", "Dev", "Eva")
    sees(ben, "Ann will start the game.")


def test_start_says_why_not_and_a_rematch_keeps_seats_and_options(serve, devices):
    served = serve()
    ann = devices.phone(served, "Ann")
    start = ann.get_by_role("button", name="Start")
    expect(start).to_be_disabled()
    expect(start).to_have_accessible_description(re.compile("5|five", re.IGNORECASE))
    more(ann)
    ann.get_by_role("radio", name="Open").check()
    served.join("Ben", "Cleo", "Dev", "Eva")
    start.click()
    sees(ann, "Which side are you on?")
    play_for(served, ann)
    for token, side in zip(served.tokens, ["spies"] * 2 + ["resistance"] * 3, strict=True):
        served.answer(token, side)
    served.play_until(vote="reject")
    press(ann, "Play again")
    sees(ann, "Which side are you on?")
    assert served.board()["options"]["votes"] == "open"
    assert seated(served) == ["Ann", "Ben", "Cleo", "Dev", "Eva"]


def test_the_host_orders_renames_removes_and_hands_over(serve, devices):
    served = serve()
    ann, ben = devices.phone(served, "Ann"), devices.phone(served, "Ben")
    served.join("Cleo", "Dev")
    press(ann, "Arrange")
    press(ann, "Seat Dev earlier")
    expect(ben.locator(".roster bdi")).to_have_text(["Ann", "Ben", "Dev", "Cleo"])
    cleo = open_seat(ann, "Cleo")
    cleo.get_by_label("Name").fill("Clea")
    press(cleo, "Rename")
    expect(ben.locator(".roster bdi")).to_have_text(["Ann", "Ben", "Dev", "Clea"])
    press(open_seat(ann, "Dev"), "Remove")
    press(ann, "Yes")
    expect(ann.locator("#menu summary bdi")).to_have_text(["Ann", "Ben", "Clea"])
    press(open_seat(ann, "Ben"), "Make host")
    press(ann, "Yes")
    expect(ben.get_by_role("button", name="Arrange")).to_be_visible()
    expect(ann.get_by_role("button", name="My seat")).to_be_visible()


def test_a_seat_is_moved_twice_by_keyboard_without_losing_the_place(serve, devices):
    served = serve()
    ann = devices.phone(served, "Ann")
    served.join("Ben", "Cleo")
    press(ann, "Arrange")
    arrow = ann.get_by_role("button", name="Seat Cleo earlier")
    arrow.focus()
    for order in (["Ann", "Cleo", "Ben"], ["Cleo", "Ann", "Ben"]):
        ann.keyboard.press("Enter")
        expect(ann.locator("#menu summary bdi")).to_have_text(order)
        expect(arrow).to_be_focused()


def test_a_roll_call_puts_the_seats_in_the_order_of_the_taps(serve, devices):
    served = serve()
    ann = devices.phone(served, "Ann")
    ben, cleo = served.join("Ben", "Cleo")
    press(ann, "Arrange")
    press(ann, "Order by roll call")
    sees(ann, "Roll call")
    served.post("/do/here", {"name": "Cleo"}, cleo)
    press(ann, "Here")
    expect(ann.locator(".roster bdi")).to_have_text(["Cleo", "Ann"])
    served.post("/do/here", {"name": "Ben"}, ben)
    sees(ann, "At the table")
    assert seated(served) == ["Cleo", "Ann", "Ben"]


def test_the_host_joins_a_phone_to_a_pads_seat(serve, devices):
    served = serve("--bench")
    ann = devices.phone(served, "Ann")
    served.tap(2, 0)
    eventually(lambda: "Pad 2" in seated(served), "the pad to sit")
    phone = devices.open(served)
    press(phone, "I already have a seat")
    press(phone, "Pad 2")
    press(ann, "Move it")
    press(ann, "Yes")
    expect(phone.locator(".me")).to_have_text("Pad 2")
    expect(ann.locator("#menu")).to_contain_text("phone and pad 2")


def test_a_latecomer_watches_then_joins_and_leaves_between_games(serve, devices):
    served = serve()
    served.start_game()
    late = devices.open(served)
    expect(late.locator(".me")).to_have_text("Watching")
    sees(late, "Deal me in next")
    served.play_until("vote")
    sees(late, "Vote on the team")
    served.play_until(vote="reject")
    late.get_by_label("Your name").fill("Finn")
    press(late, "Join the table")
    sees(late, "The spies win")
    press(late, "Table")
    press(open_seat(late, "Finn"), "Leave the table")
    press(late, "Yes")
    expect(late.get_by_label("Your name")).to_be_visible()
    assert seated(served) == ["Ann", "Ben", "Cleo", "Dev", "Eva"]


def test_a_restarted_table_offers_resume_and_new_evening(serve, devices):
    served = serve()
    ann = devices.phone(served, "Ann")
    served.join("Ben", "Cleo", "Dev", "Eva")
    press(ann, "Start")
    sees(ann, "Which side are you on?")
    served.kill()
    served.start()
    press(ann, "Resume")
    expect(ann.locator("#alerts")).to_be_empty()
    sees(ann, "Which side are you on?")
    served.kill()
    served.start()
    press(ann.locator("#alerts"), "New evening")
    press(ann, "Yes")
    ann.get_by_label("Your name").fill("Anna")
    press(ann, "Join the table")
    expect(ann.locator(".roster bdi")).to_have_text(["Anna"])
