foes:
  # A group takes one place in the order.
  - {name: Bandit, number: 4, group: Bandits, dex: 12, speed: 30, spd: 2, hp: 11}
  - {name: Troll, dex: 13, attacks: 3, speed: 30, spd: 3, hp: 84}
  # Players do not see the archer until its turn first comes.
  - {name: Archer, hidden: true, reveal: true, dex: 18, attacks: 2, speed: 30, spd: 3, hp: 32}
