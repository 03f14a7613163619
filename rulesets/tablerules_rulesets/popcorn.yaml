# Popcorn initiative: nothing is rolled, and whoever acted picks who is next.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Popcorn

rules:
  # The GM picks who opens the fight. After that, the last to act picks who opens the next round.
  popcorn: on

  hit-points: on
  conditions: on
  dice: on
