"""How much it takes to get in, to vote and to play again, counted by the browser itself."""

from playwright.sync_api import expect

from tests.support.browser import SET_HIDDEN, more, pick, press, sees, vote
from tests.support.server import CODE, eventually
from tests.support.tables import NAMES
from web.guard import COOKIE

COUNT = """
  const count = (name) => (sessionStorage[name] = Number(sessionStorage[name] ?? 0) + 1);
  addEventListener("pointerdown", () => count("taps"), true);
  addEventListener("input", ({ target }) => target.type === "text" && count("fields"), true);
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (time) {
    if (this.buffer.getChannelData(0).some((height) => height > 0.15)) document.title = "Heard";
    start.call(this, time);
  };
"""


def scan(devices, served):
    page = devices.open(served, "about:blank")
    page.add_init_script(COUNT)
    page.goto(f"/J/{CODE}")
    return page


def counted(page):
    return page.evaluate("[Number(sessionStorage.fields ?? 0), Number(sessionStorage.taps)]")


def join(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Join the table")
    expect(page.locator(".me")).to_have_text(name)


def test_a_guest_votes_after_one_field_and_three_taps_and_then_with_one(serve, devices):
    served = serve()
    served.join(*NAMES[:4])
    page = scan(devices, served)
    assert page.locator(":is(button, a, input, summary):visible").count() == 3
    join(page, "Eva")
    served.post("/api/games", {"options": {"first_leader": 1}}, served.tokens[0])
    press(page, "I am ready")
    for votes in (1, 2):
        served.play_until("vote")
        vote(page, "Reject")
        sees(page, "1 of 5 in")
        assert counted(page) == [1, 2 + votes]
        served.answer_all(vote="reject")
        sees(page, "the lead passes")


def test_a_rematch_is_one_tap_and_deals_in_a_latecomer_who_picked_their_name(serve, devices):
    served = serve()
    page = scan(devices, served)
    join(page, "Ann")
    (host,) = (each["value"] for each in page.context.cookies() if each["name"] == COOKIE)
    served.tokens.append(host)
    served.start_game(6)
    served.play_until()
    finn = served.tokens.pop()
    served.post("/do/remove", {"name": "Finn"}, finn)
    press(page, "Play again")
    sees(page, "Know your role")
    assert counted(page) == [1, 2]

    late = scan(devices, served)
    late.get_by_text("Deal me in next").click()
    press(late, "Finn")
    sees(late, "Finn, you are on the bench, and play next")
    served.play_until()
    press(page, "Play again")
    sees(late, "Know your role")


def test_the_host_hands_a_seat_to_a_watcher(serve, devices):
    served = serve()
    host = devices.phone(served, "Ann")
    served.join(*NAMES[1:5])
    press(host, "Classic The printed rules: open votes.")
    expect(host.locator(".setups [aria-pressed=true]").first).to_contain_text("Classic")
    press(host, "Start")
    sees(host, "Which side are you on?")
    assert served.board()["options"]["votes"] == "open"
    late = devices.open(served)
    late.get_by_text("Deal me in next").click()
    late.get_by_label("Your name").fill("Zed")
    press(late, "Join")
    press(host, "Host")
    host.get_by_text("Someone has to leave").click()
    host.get_by_label("Who is leaving").select_option("Cleo")
    host.get_by_label("Who takes the seat").select_option("Zed")
    press(host, "Hand the seat on")
    press(host, "Yes")
    sees(late, "Which side are you on?")
    expect(host.locator("#caption")).to_contain_text("Cleo has to leave. Zed takes over")


def night_lines(served):
    return [line for line in served.said() if "eyes" in line]


def test_a_tick_before_the_scripts_arrive_is_saved(serve, devices):
    served, held = serve(), []
    page = devices.open(served, "about:blank")
    page.goto(f"/J/{CODE}")
    page.route("**/night.js*", lambda route: held.append(route))
    page.get_by_role("link", name="Just the night").click(no_wait_after=True)
    page.get_by_role("checkbox", name="Commander").first.check()
    sees(page, "From the box: Resistance (3), Spy (2).")
    held[0].continue_()
    sees(page, "From the box: Resistance (2), Commander, Spy (2).")


def test_a_tick_in_the_lobby_before_the_scripts_arrive_is_saved(serve, devices):
    served, held = serve(), []
    host, guest = devices.phone(served, "Ann"), devices.phone(served, "Ben")
    served.join(*NAMES[2:5])
    host.route("**/phone.js*", lambda route: held.append(route))
    host.reload(wait_until="commit")
    more(host)
    host.locator("[data-save] summary", has_text="Variants").click()
    host.get_by_role("checkbox", name="Blind Spies").check()
    expect(guest.locator(".terms")).not_to_contain_text("Blind Spies")
    held[0].continue_()
    expect(guest.locator(".terms")).to_contain_text("Blind Spies")


def test_going_back_to_a_page_does_not_bring_back_its_old_ticks(serve, devices):
    served = serve()
    page = scan(devices, served)
    page.get_by_role("link", name="Just the night").click()
    commander = page.get_by_role("checkbox", name="Commander").first
    commander.check()
    sees(page, "Commander, Spy (2).")
    other = page.context.new_page()
    other.goto(page.url)
    page.goto("about:blank")
    other.get_by_role("checkbox", name="Commander").first.uncheck()
    sees(other, "From the box: Resistance (3), Spy (2).")
    page.go_back()
    page.get_by_role("group", name="Players").get_by_label("6").check()
    sees(other, "From the box: Resistance (4), Spy (2).")
    expect(commander).not_to_be_checked()


def test_going_back_does_not_show_a_card_that_was_picked_and_not_played(serve, devices):
    served = serve()
    page = scan(devices, served)
    join(page, "Ann")
    served.tokens += [each["value"] for each in page.context.cookies() if each["name"] == COOKIE]
    served.start_game()
    served.play_until("card")
    pick(page, "Fail")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("[data-prompt][data-ui-dressed]")).to_be_visible()
    expect(page.locator("[data-prompt] :checked")).to_have_count(0)


def test_a_night_with_characters_sounds_within_five_taps_and_plays_on_while_hidden(serve, devices):
    served = serve("--audio", "browser", "--pace", "quick")
    page = scan(devices, served)
    page.get_by_role("link", name="Just the night").click()
    page.get_by_role("group", name="Night looks").get_by_label("3").check()
    page.get_by_role("checkbox", name="Commander").first.check()
    sees(page, "From the box: Resistance (2), Commander, Spy (2).")
    press(page, "Begin")
    expect(page).to_have_title("Heard")
    assert counted(page) == [0, 4]

    eventually(lambda: len(night_lines(served)) >= 2, "the spies to wake")
    page.evaluate(SET_HIDDEN, True)
    eventually(lambda: len(night_lines(served)) >= 3, "a line while hidden")
    page.evaluate(SET_HIDDEN, False)
    eventually(lambda: "Everyone, open your eyes." in served.said(), "dawn", seconds=90)
    assert len(night_lines(served)) == len(set(night_lines(served))) == 6
    assert served.said("Caption") == []
    expect(page.get_by_role("checkbox", name="Commander").first).to_be_checked()


def test_with_no_sound_the_script_stays_and_its_reader_can_still_join(serve, devices):
    page = devices.open(serve(), f"/night?code={CODE}")
    press(page, "Begin")
    sees(page, "Read this aloud")
    press(page, "Everyone is awake")
    page.get_by_role("link", name="Back to the table").click()
    join(page, "Ann")
    expect(page.get_by_role("button", name="Arrange")).to_be_visible()
