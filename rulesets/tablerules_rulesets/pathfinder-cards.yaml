# Initiative from a deck of playing cards, with jokers, dealt afresh every round.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Pathfinder cards

rules:
  # Everyone is dealt one card, plus one for each point of initiative modifier.
  # A negative modifier keeps the worst card, and anyone else the best.
  card-initiative:
    aces: low                # or high
    first: highest           # or lowest
    deal: by-modifier        # or one: a single card each, whatever the modifier
    suits: [spades, hearts, diamonds, clubs]   # best first; they settle equal ranks

  # Whoever is dealt a joker keeps it and chooses their place. Red chooses first.
  jokers:
    choose: at-deal          # or any-time: they step in when they like
    # bonus: 2               # shows a +2 beside the holder

  # Turn this off to keep the first deal for the whole fight.
  reshuffle:
    when: every-round        # or after-joker: shuffle only after a round with a joker

  # Rolls such as 2d6+3, and damage with criticals.
  dice: on

  # Damage and healing, from the `hp` stat. Players see a foe's health only as a word.
  hit-points:
    defeats: foes            # who is out at 0; or everyone, or nobody
    below_zero: on           # the dying count down past 0

  # Prone, Blessed and the like, which run out by themselves.
  conditions: on

# To let players type in cards that they drew at a real table:
# players_may: [card-initiative.set]
