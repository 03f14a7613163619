# Initiative as in Savage Worlds: one card each, dealt every round from a deck with jokers.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Savage Worlds

rules:
  card-initiative:
    deal: one
    aces: high
    suits: [spades, hearts, diamonds, clubs]   # best first; they settle equal ranks

  # A joker acts whenever its holder likes, with +2 to their rolls.
  jokers:
    choose: any-time         # or at-deal: the round waits while they pick a place
    bonus: 2

  # Each round is dealt from what is left, until one has had a joker.
  reshuffle:
    when: after-joker

  # Give a combatant the stat level_headed, improved_level_headed, quick or hesitant.
  card-edges:
    quick: 5                 # Quick redraws this or lower

  # A hold lasts into later rounds, and its owner is dealt no card meanwhile.
  hold:
    lapses: false

  # Shaken, Distracted, Vulnerable and the like.
  conditions: on
  dice: on

# To let players redraw for a Benny themselves, or type in cards from a real deck:
# players_may: [card-initiative.redraw, card-initiative.set]
