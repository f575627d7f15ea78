"""What a phone fetches between scanning the code and seeing the page."""

from urllib.parse import urlsplit

from tests.support.server import CODE, HOST, eventually

BUDGET = 40_000


def test_a_first_load_is_small_and_all_from_the_table(serve, devices):
    served = serve()
    served.join("Ann", "Ben", "Cleo", "Dev")
    page = devices.open(served, "about:blank")
    urls, sizes, pushes = [], [], []
    network = page.context.new_cdp_session(page)

    def requested(event):
        urls.append(event["request"]["url"])
        if redirect := event.get("redirectResponse"):
            sizes.append(redirect["encodedDataLength"])

    network.on("Network.requestWillBeSent", requested)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.eventSourceMessageReceived", lambda event: pushes.append(event["data"]))
    network.send("Network.enable")
    page.goto(f"/J/{CODE}")
    # Every request ends but the stream. Events arrive only while the page is being asked something.
    eventually(lambda: page.title() and pushes and len(sizes) == len(urls) - 1, "the page to load")

    files, push = sum(sizes), len(pushes[0].encode())
    print(f"{files} bytes with headers in {len(sizes)} responses, and a first push of {push}")
    assert {urlsplit(url).netloc for url in urls} == {f"{HOST}:{served.port}"}
    assert files + push <= BUDGET
