# Hero System time: a turn has 12 segments, and everyone acts in as many as their `spd`.
# Within a segment the higher `dex` goes first. A recovery follows each segment 12.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Hero

rules:
  speed-chart:
    chart: standard          # or even, or your own rows, such as {3: [2, 6, 10], 5: [1, 3, 6, 8, 11]}
    opens_on: 12             # everyone acts in this opening segment; 1 starts with a full turn

  # A held phase can be taken at any moment before their next one.
  hold:
    lapses: true             # or false: it outlasts their next phase

  # Mark combatants `surprised`, and the others have the opening segment to themselves.
  surprise:
    style: surprise-round    # or skip-first-turn: the surprised lose their first phase

  dice: on
