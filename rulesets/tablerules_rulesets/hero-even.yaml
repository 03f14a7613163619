# Hero System time on an even chart. The standard chart crowds everyone into segment 12; this one
# puts each phase in the middle of its share of the turn, so SPD 3 acts in 3, 7 and 11.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Hero, even chart

rules:
  # Everyone acts in as many segments as their `spd`; within one, the higher `dex` goes first.
  speed-chart:
    chart: even              # or standard, or your own rows, such as {3: [2, 6, 10]}
    opens_on: 1              # or 12: an opening segment in which everyone acts

  # A held phase can be taken at any moment before their next one.
  hold:
    lapses: true             # or false: it outlasts their next phase

  # Mark combatants `surprised`, and they lose their first phase.
  surprise:
    style: skip-first-turn   # or surprise-round: the others have a whole turn to themselves

  dice: on
