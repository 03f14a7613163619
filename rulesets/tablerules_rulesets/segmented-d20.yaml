# Initiative as elapsed time: a round counts down from the highest roll, and attacks, moves and
# spells each fall on their own count. It reads the stats `attacks`, and `speed` or `movement`.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Segmented d20

rules:
  # For cards, put `card-initiative` here instead, with `jokers` if you like.
  rolled-initiative:
    dice: 1d20

  # Three attacks from count 20 fall on 20, 13 and 7. Halves round up, and whatever falls below 1
  # is carried into the next round. A move loses an attack only if it outlasts that attack's whole
  # share of the round; otherwise the attack waits for the arrival.
  segmented-time:
    spread: true             # or false: a whole turn on one count, as d20 is usually read

  # Turn this on to roll again every round. A new turn then waits for anything carried over.
  reshuffle: off

  # Someone who waits can answer a spell just before it goes off.
  hold:
    lapses: true             # or false: a hold outlasts their next turn

  surprise:
    style: surprise-round    # or skip-first-turn

  dice: on
  hit-points: on
  conditions: on

# To let players type in totals that they rolled at a real table:
# players_may: [rolled-initiative.set]
