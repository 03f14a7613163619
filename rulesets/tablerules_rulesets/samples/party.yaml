# Replace these with your own characters. Only `name` is needed; `tablerules rules NAME` lists
# the stats that each rule reads. A spreadsheet works too.
party:
  - {name: Wren, initiative_mod: 4, dex: 18, int: 13, wis: 12, classes: Rogue 4, speed: 30, spd: 4, hp: 27}
  - {name: Tamsin, dex: 12, int: 10, wis: 13, classes: Fighter 5, attacks: 2, speed: 30, spd: 3, hp: 44}
  - {name: Oskar, dex: 8, int: 12, wis: 18, classes: Cleric 4, speed: 25, spd: 2, hp: 35}
  - {name: Ilyra, dex: 14, int: 17, wis: 11, classes: Wizard 3 / Ranger 1, speed: 30, spd: 3, hp: 24}
