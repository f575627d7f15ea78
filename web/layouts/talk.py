"""A phone's regions for claims and suspects. No mark is ever among their inputs."""

from web.layouts import Phone, Regions, still_scene
from web.regions import Fragment, fragment


def talk_regions(phone: Phone, screen: Fragment) -> Regions:
    now = phone.now
    if not (now.playing and now.in_game and now.game.has_suspects) or now.night:
        return dict.fromkeys(("talk", "suspects", "claims"))
    scene = still_scene(now)
    seats = [phone.viewer] if phone.viewer in phone.seats and phone.viewer else phone.seats
    topics = [topic for seat in seats for topic in scene.talk.open_to(seat)]
    # The offer never shares the screen with a reveal, or with a question that one tap answers.
    asked = screen.template == "parts/prompt.html" and not now.draft
    quiet = asked or now.pause or not now.takes_claims
    offers = [] if quiet else [topic for topic in scene.talk.offers if topic.seat in seats]
    device = {"names": scene.names, "shared": phone.shared}
    return {
        "talk": fragment("talk.bar", offer=next(iter(offers), None), claims=bool(topics), **device),
        "suspects": fragment(
            "talk.suspects",
            names=scene.names,
            seats=phone.seats,
            blind=len(phone.people) > 1 or now.is_covered(phone.token),
        ),
        "claims": fragment("talk.claims", topics=topics, **device) if topics else None,
    }
