HAND, PLAYS, PLAY = "drama-cards.hand", "drama-cards.plays_left", "drama-cards.play"


def deck_of(cards, *others):
    """Return rules with these Drama cards as the deck, and the other rules on."""
    deck = [{"text": "A benefit.", **card} for card in cards]
    return {"drama-cards": {"deck": deck}} | dict.fromkeys(others)


def small_deck(size, *others):
    return deck_of([{"title": f"C{n}"} for n in range(size)], *others)


def held(seat, name):
    return [card["id"] for card in seat.widget(HAND, name)]
