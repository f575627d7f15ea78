from playwright.sync_api import expect

from tests.support.browser import more, press, sees

QUESTION = "Which box do you have?"


def test_the_host_is_asked_once_and_can_change_the_answer_under_more(serve, devices):
    served = serve()
    host = devices.phone(served, "Ann")
    served.join("Ben", "Cleo", "Dev", "Eva", "Finn", "Gus")
    question = host.get_by_role("group", name=QUESTION)
    expect(question).to_be_visible()
    expect(host.get_by_role("button", name="Start", exact=True)).to_be_enabled()
    press(host, "Avalon")
    sees(host, "Merlin and the Assassin")
    expect(question).to_be_hidden()
    more(host)
    host.locator("main summary", has_text="Variants").click()
    expect(host.get_by_role("checkbox", name="Lady of the Lake").first).to_be_visible()
    expect(host.get_by_role("checkbox", name="Trapper")).to_be_hidden()
    press(host, "The Resistance")
    sees(host, "Commander and guard")
