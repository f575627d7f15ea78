"""An evening with plots and characters, from the lobby to the history, on the host's phone."""

import json

from playwright.sync_api import expect

from tests.support.browser import more, press, sees
from tests.support.server import eventually
from web.guard import COOKIE


def play_to_the_end(served, phone):
    """Every seat takes its first option. Returns the names of the phone's prompts.

    The phone uses keys, which need not wait for each new screen to settle as taps do.
    """
    (token,) = (each["value"] for each in phone.context.cookies() if each["name"] == COOKIE)
    answered = {}

    def step():
        if (first := served.view(served.tokens[0])["prompt"]) and first["name"] == "side":
            served.post("/api/answer", {"prompt": first["id"], "value": "spies"}, served.tokens[0])
        served.answer_all()
        view = served.view(token)
        if (prompt := view["prompt"]) and prompt["id"] not in answered:
            form = phone.locator(f"[data-prompt='{prompt['id']}']")
            if prompt["name"] == "vote":
                (approve := form.get_by_role("button", name="Approve")).focus()
                approve.press("Enter")
            elif prompt["name"] == "side":
                (spies := form.get_by_role("button", name="Spies")).focus()
                spies.press("Enter")
            elif len(prompt["options"]) > 1:
                for at in range(prompt["count"] or 1):
                    option = form.locator(".option input").nth(at)
                    option.focus()  # The first focus goes to whichever card is on the left.
                    option.press("Space")
                    expect(option).to_be_checked()
            if prompt["name"] not in ("vote", "side"):
                form.locator("[data-confirm]").press("Enter")
            answered[prompt["id"]] = prompt["name"]
        return view["outcome"]

    eventually(step, "the end of the game", seconds=120)
    return set(answered.values())


def mark(phone, *names):
    for name in names:
        phone.get_by_role("checkbox", name=name).click()
    press(phone, "Save the roles")


def test_a_game_with_plots_and_characters_is_played_debriefed_and_deleted(serve, devices):
    served = serve()
    phone = devices.phone(served, "Ann", reduced_motion="reduce")
    served.join("Ben", "Cleo", "Dev", "Eva")
    sees(phone, "Eva")
    more(phone)
    phone.locator("main summary", has_text="Variants").click()
    for variant in ("The Plot Thickens", "Commander"):
        phone.locator("main .choice label").get_by_text(variant, exact=True).click()
        expect(phone.locator("main summary", has_text="Variants")).to_contain_text(variant)
    press(phone, "Start")

    assert {"vote", "card", "was_commander"} <= play_to_the_end(served, phone)
    sees(phone, "and found the Commander.")
    sees(phone, "Unmask opens the debrief")
    press(phone, "Unmask")
    phone.get_by_role("link", name="Read the debrief").click()
    expect(phone.locator(".timeline")).to_contain_text(" gives ")
    expect(phone.locator(".cast .fail b")).to_have_text(["Ann", "Ben"])

    phone.get_by_text("Correct the roles").click()
    phone.get_by_text("Characters, if you like").click()
    phone.get_by_role("combobox", name="Commander").select_option(label="Ann")
    mark(phone, "Ann", "Ben", "Dev")
    expect(phone.get_by_role("alert")).to_contain_text("This game had 2 spies")
    mark(phone, "Eva")
    expect(phone.locator(".cast .fail b")).to_have_text(["Dev", "Eva"])

    phone.get_by_role("link", name="Past games").click()
    sees(phone, "Won by the spies: 1")
    for name, won in {"Ann": "0", "Dev": "1"}.items():
        row = phone.get_by_role("row", name=name).first
        expect(row.get_by_role("cell")).to_have_text([won, "1"])
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Export as JSON").click()
    (game,) = json.loads(download.value.path().read_text(encoding="utf-8"))["games"]
    assert game["entered"] == ["commander", "resistance", "resistance", "spies", "spies"]
    assert (game["options"]["plots"], game["options"]["characters"]) == (True, ["commander"])

    press(phone, "Delete all")
    press(phone, "Yes")
    sees(phone, "No game has been played yet.")
    assert served.get("/api/history") == {"games": []}
