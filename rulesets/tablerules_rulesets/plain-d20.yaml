# Initiative as the d20 games print it: roll once, and keep that order for the fight.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Plain d20

rules:
  # The roll plus the initiative modifier, highest first.
  # Ties go to the higher modifier, then to a roll-off.
  rolled-initiative:
    dice: 1d20               # or 1d10, 3d6, 2d20kh1 and so on

  # Turn this on to roll again every round.
  reshuffle: off

  # Wait instead of acting, and step in later. That count is then theirs.
  hold:
    lapses: true             # or false: a hold outlasts their next turn

  # Mark combatants `surprised` before the fight, and the others act first.
  surprise:
    style: surprise-round    # or skip-first-turn, as in 5e

  dice: on
  hit-points: on
  conditions: on

# To let players type in totals that they rolled at a real table:
# players_may: [rolled-initiative.set]
