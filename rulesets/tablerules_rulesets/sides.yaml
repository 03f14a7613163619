# Side initiative: one roll for each side, whose members then act in any order.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Sides

rules:
  # Highest first, with no modifiers. Ties are rolled again.
  side-initiative:
    die: 20                  # or 6, as in older games

  # Turn this on to roll again every round.
  reshuffle: off

  # Mark combatants `surprised` before the fight, and the others act first.
  surprise: on

  hit-points: on
  conditions: on
  dice: on

# To let players type in the roll that they made at a real table:
# players_may: [side-initiative.set]
