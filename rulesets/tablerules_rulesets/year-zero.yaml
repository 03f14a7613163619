# Initiative as in the Year Zero games: ten cards, lowest first, drawn once a fight.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Year Zero

rules:
  # With more than ten cards in play a second deck is added. Groups need only one card each.
  card-initiative:
    deck: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    first: lowest
    deal: one

  # Give a fast monster the stat initiative_cards, and it takes a turn on each.
  extra-cards: on

  # Turn this on to draw again every round, as in Dragonbane.
  reshuffle: off

  hit-points: on
  conditions: on
  dice: on

# A player can swap cards with an ally, while neither has finished a turn in the round.
players_may: [card-initiative.swap]
