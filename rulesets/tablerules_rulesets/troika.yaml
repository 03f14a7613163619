# Initiative as in Troika: tokens drawn blind from a bag, until the one that ends the round.
# Save this file while the table runs and the change is applied; Undo takes it back.
name: Troika

rules:
  # Give each enemy its Initiative as the stat `tokens`. Without it, an enemy has one token.
  token-bag:
    party_tokens: 2
    enemy_tokens: shared     # you give each to any enemy; or own: no question is asked

  # The `hp` stat stands for Stamina.
  hit-points: on
  conditions: on
  dice: on
