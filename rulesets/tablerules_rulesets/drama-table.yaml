# A 5e table: a blind draw for turns, interrupts, Drama cards and criticals that always hurt.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Drama table

rules:
  # One card for each combatant or group, drawn blind and shuffled again every round.
  initiative-deck: on

  # Each turn is announced before it begins, and anyone else may spend a card to act first.
  interrupts:
    turn: moved              # your own turn, taken early; or extra: a turn on top of it
    window: 0                # seconds until an announced turn begins by itself; 0 waits
    # Cards a session: these modifiers, times these weights, plus the best class bonus.
    abilities: {int: 1, wis: 1, dex: 2}
    class_bonus: {barbarian: 2, fighter: 2, paladin: 2, ranger: 2, monk: 1, rogue: 1}

  # A secret hand for each player character, in place of Inspiration. New session deals again.
  drama-cards:
    pair_uses: 2             # plays used by spending two cards for advantage; or 1, or 0
    # tiers: [edge, stunt]   # leaves out the twists of the plot
    # deck: our-deck.csv     # your own cards, in a CSV or YAML file beside this one
    # levels:                # your own table; each row holds until the next
    #   - {level: 1, hand: 3, plays: 1}
    #   - {level: 5, hand: 5, plays: 2}

  # A critical is the maximum of the weapon's dice, plus one rolled die.
  max-die-crits:
    add: one-die             # 2d6 is 12 + 1d6; or weapon-dice: 12 + 2d6
    extra_dice: once         # Sneak Attack and smites; or double, or max

  # Drama cards that heal, harm or hinder use these two. Turn them off if your tabletop keeps them.
  hit-points: on
  conditions: on
