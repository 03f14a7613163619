# The shipped Drama deck. To make your own, copy this file and name it in the option `deck`.

- id: steady-hands
  title: Steady Hands
  tier: edge
  timing: own-turn
  when: On your turn, before you roll
  text: You let out half a breath. Your next d20 roll has advantage.
  effect: advantage
- id: how-hard-can-it-be
  title: How Hard Can It Be
  tier: edge
  timing: any
  when: Before a check that you are not proficient in
  text: Nobody told you it was hard. Add 1d10 to the roll.
  effect: bonus 1d10
- id: sun-in-their-eyes
  title: Sun in Their Eyes
  tier: edge
  timing: other-turn
  when: Before a foe that you can see attacks
  text: That foe's next d20 roll has disadvantage.
  effect: 'target: disadvantage'
- id: a-word-in-time
  title: A Word in Time
  tier: edge
  timing: any
  when: Before an ally who can hear you rolls
  text: Say what you call out. That ally adds 1d6 to their next d20 roll.
  effect: 'target: bonus 1d6'
- id: only-a-scratch
  title: Only a Scratch
  tier: edge
  timing: in-fight
  when: In a fight, just after you take damage
  text: It looked worse than it was. Regain hit points equal to 1d6 + your level.
  effect: heal 1d6+level
- id: braced-for-it
  title: Braced for It
  tier: edge
  timing: announcement
  when: When a foe's turn is announced
  text: You see it coming. Gain temporary hit points equal to 3 + your level.
  effect: temporary 3+level
- id: hard-on-their-heels
  title: Hard on Their Heels
  tier: edge
  timing: other-turn
  when: On another's turn, if yours is still to come
  text: You take your turn straight after this one.
  effect: act-next
- id: eyes-everywhere
  title: Eyes Everywhere
  tier: edge
  timing: any
  when: At any time
  text: Gain an interrupt card, and add 1d4 to your next d20 roll.
  effect: interrupts 1; bonus 1d4
- id: false-start
  title: False Start
  tier: edge
  timing: in-fight
  when: In a fight, before your turn
  text: Your next d20 roll has advantage. If you were dealt or rolled an initiative, draw or roll it again.
  effect: redraw; advantage
- id: loose-flagstone
  title: Loose Flagstone
  tier: edge
  timing: other-turn
  when: When a Large or smaller foe moves on the ground
  text: It trips, and falls prone where it is.
  effect: 'target: condition Prone'
- id: long-legs
  title: Long Legs
  tier: edge
  timing: own-turn
  when: On your turn
  text: Your speed doubles this turn, and difficult terrain costs you nothing extra.
- id: slippery-customer
  title: Slippery Customer
  tier: edge
  timing: own-turn
  when: On your turn
  text: You escape any grapple or nonmagical restraint, and provoke no opportunity attacks this turn.
  effect: cure Grappled, Restrained
- id: spare-in-the-boot
  title: Spare in the Boot
  tier: edge
  timing: any
  when: When you need a piece of ordinary gear
  text: You packed one. Produce any nonmagical item worth up to 25 gp that you could have been carrying.
- id: read-it-somewhere
  title: Read It Somewhere
  tier: edge
  timing: any
  when: When you fail an Intelligence check
  text: It comes back to you. Treat the d20 as an 18, and say where you learned it.
- id: an-honest-face
  title: An Honest Face
  tier: edge
  timing: out-of-fight
  when: When you first speak to a stranger
  text: Unless they already mean you harm, they are friendly to you until you give them cause not to be.
- id: light-sleeper
  title: Light Sleeper
  tier: edge
  timing: any
  when: When a fight is about to start
  text: You are awake, armed and not surprised. Nor is one ally within 10 feet of you.
  effect: 'alert; target: alert'
- id: lucky-buckle
  title: Lucky Buckle
  tier: edge
  timing: other-turn
  when: When an attack hits you
  text: It strikes something you wear. Add 4 to your AC against that attack, which may make it miss.
- id: follow-through
  title: Follow-Through
  tier: edge
  timing: own-turn
  when: When you drop a foe with an attack
  text: Move up to 10 feet and make one weapon attack against another foe.
- id: grazing-blow
  title: Grazing Blow
  tier: edge
  timing: in-fight
  when: When your attack misses
  text: It still draws blood. The target takes damage equal to 2 + your level.
  effect: 'target: damage 2+level'
- id: twist-the-blade
  title: Twist the Blade
  tier: edge
  timing: in-fight
  when: When you roll damage
  text: Reroll any of the damage dice, and keep the better result for each.
- id: mind-like-a-vault
  title: Mind Like a Vault
  tier: edge
  timing: any
  when: When you fail a save to keep concentration
  text: You succeed, and need not make that save again before your next turn ends.
- id: head-down
  title: Head Down
  tier: edge
  timing: announcement
  when: When a foe's turn is announced
  text: You gain the benefit of the Dodge action until your next turn starts.
  effect: condition Dodging until start
- id: blink-it-away
  title: Blink It Away
  tier: edge
  timing: own-turn
  when: At the start of your turn
  text: Your head clears. You stop being blinded, deafened or poisoned, and add 1d6 to your next d20 roll.
  effect: cure Blinded, Deafened, Poisoned; bonus 1d6
- id: the-tell
  title: The Tell
  tier: edge
  timing: any
  when: When someone speaks to you
  text: The GM tells you whether they believe what they have just said, and what they are feeling.
- id: size-them-up
  title: Size Them Up
  tier: edge
  timing: in-fight
  when: In a fight
  text: Choose a foe that you can see. Learn its AC, its worst saving throw, and its resistances and vulnerabilities.
- id: campfire-stew
  title: Campfire Stew
  tier: edge
  timing: out-of-fight
  when: At the end of a short rest
  text: Say what went in the pot. You and each ally regain hit points equal to 1d4 + your level.
  effect: 'allies: heal 1d4+level'
- id: market-day
  title: Market Day
  tier: edge
  timing: out-of-fight
  when: When you buy or sell
  text: You have come on the right day. One deal of up to 500 gp moves by a quarter in your favour.
- id: cats-landing
  title: Cat's Landing
  tier: edge
  timing: any
  when: When you fall
  text: Ignore the first 60 feet of the fall, and land on your feet anywhere within 10 feet of where you would have.
- id: quick-fingers
  title: Quick Fingers
  tier: edge
  timing: own-turn
  when: On your turn
  text: Drink a potion, use an object or swap everything in your hands, without using an action.
- id: it-was-the-wind
  title: It Was the Wind
  tier: edge
  timing: any
  when: When you or an ally fails a Stealth check
  text: Whoever noticed blames something else. The check succeeds.
- id: fresh-tracks
  title: Fresh Tracks
  tier: edge
  timing: out-of-fight
  when: When you are lost, or searching for someone
  text: You find a sure sign of which way to go, and learn how long ago anyone last passed.
- id: phrase-book
  title: Phrase Book
  tier: edge
  timing: any
  when: When you meet a language that you do not know
  text: You have just enough of it. For an hour you can speak, read and understand it in simple sentences.
- id: cutting-remark
  title: Cutting Remark
  tier: edge
  timing: in-fight
  when: When a foe that can hear you is about to roll
  text: Deliver the insult. That foe subtracts 1d8 from its next d20 roll.
  effect: 'target: penalty 1d8'
- id: change-partners
  title: Change Partners
  tier: edge
  timing: in-fight
  when: In a fight
  text: Swap places with a willing ally within 10 feet. Neither of you provokes opportunity attacks.
- id: up-the-sleeve
  title: Up the Sleeve
  tier: edge
  timing: any
  when: At any time
  text: Draw two Drama cards. This card gives back the play that it uses.
  effect: draw 2; plays 1
- id: thread-the-needle
  title: Thread the Needle
  tier: edge
  timing: own-turn
  when: Before you make a ranged attack
  text: This turn your attacks ignore long range, half cover and three-quarters cover, and the first adds 2 to hit.
  effect: bonus 2
- id: left-unlocked
  title: Left Unlocked
  tier: edge
  timing: out-of-fight
  when: When you try a door, gate or chest
  text: Somebody was careless. If its lock is not magical, it is open, and nothing shows that you came through.
- id: a-draught-of-air
  title: A Draught of Air
  tier: edge
  timing: out-of-fight
  when: When you search a room
  text: The GM shows you one secret door, trap or hidden thing in it, or tells you truly that there is none.
- id: stiff-upper-lip
  title: Stiff Upper Lip
  tier: edge
  timing: any
  when: When you would be charmed or frightened, or are
  text: You are not, and that source cannot do it to you again today.
  effect: cure Charmed, Frightened
- id: forty-winks
  title: Forty Winks
  tier: edge
  timing: out-of-fight
  when: When you have ten quiet minutes
  text: You gain the benefit of a short rest, and lose one level of exhaustion.
- id: not-so-fast
  title: Not So Fast
  tier: edge
  timing: other-turn
  when: When a foe within 30 feet starts to move
  text: A cloak snags or a strap gives. Its speed is 0 for the rest of this turn.
- id: back-on-your-feet
  title: Back on Your Feet
  tier: edge
  timing: in-fight
  when: In a fight
  text: You or an ally within 30 feet stands up, takes back a dropped item and moves 10 feet, all for free.
  effect: 'target: cure Prone'
- id: spell-to-spare
  title: Spell to Spare
  tier: edge
  timing: any
  when: When you cast a spell
  text: Double its range or its duration, or cast it with no word or gesture that anyone can notice.
- id: practice-pays
  title: Practice Pays
  tier: edge
  timing: any
  when: After you roll a check that you are proficient in
  text: Treat the d20 as a 12, and do the job in half the time.
- id: beat-them-to-it
  title: Beat Them to It
  tier: stunt
  timing: announcement
  when: When another's turn is announced, if yours is still to come
  text: Take your turn now, before theirs, without an interrupt card. Your first d20 roll has advantage.
  effect: act-now; advantage
- id: after-you
  title: After You
  tier: stunt
  timing: in-fight
  when: In a fight
  text: Choose anyone whose turn is still to come this round. They act next, and add 1d6 to their next d20 roll.
  effect: 'target: act-next; target: bonus 1d6'
- id: hair-trigger
  title: Hair Trigger
  tier: stunt
  timing: in-fight
  when: In a fight
  text: Gain two interrupt cards, and take back your reaction if you have used it.
  effect: interrupts 2
- id: on-my-signal
  title: On My Signal
  tier: stunt
  timing: in-fight
  when: In a fight
  text: Call the plan. You and each ally gain an interrupt card, and may move 10 feet at once.
  effect: 'allies: interrupts 1'
- id: to-me-all-of-you
  title: To Me, All of You
  tier: stunt
  timing: own-turn
  when: On your turn
  text: You and each ally stop being frightened, and gain temporary hit points equal to 2 + your level.
  effect: 'allies: cure Frightened; allies: temporary 2+level'
- id: get-up-get-up
  title: Get Up, Get Up
  tier: stunt
  timing: any
  when: When an ally that you can see is at 0 hit points
  text: They open their eyes, with hit points equal to 2d4 + your level.
  effect: 'target: heal 2d4+level; target: cure Unconscious'
- id: deep-reserves
  title: Deep Reserves
  tier: stunt
  timing: own-turn
  when: On your turn, at half your hit points or fewer
  text: Regain hit points equal to 2d8 + twice your level, without using an action.
  effect: heal 2d8+level+level
- id: right-where-it-hurts
  title: Right Where It Hurts
  tier: stunt
  timing: in-fight
  when: When your attack hits
  text: The hit is a critical.
- id: take-it-for-them
  title: Take It for Them
  tier: stunt
  timing: other-turn
  when: When an ally within 15 feet is hit
  text: Leap next to them and take the hit in their place, for half damage.
- id: duck-at-the-right-time
  title: Duck at the Right Time
  tier: stunt
  timing: other-turn
  when: When a foe's attack misses you
  text: It hits a creature of your choice within 5 feet of you or of the attacker, for its usual damage.
- id: your-mistake
  title: Your Mistake
  tier: stunt
  timing: other-turn
  when: When a melee attack misses you
  text: Make one weapon or cantrip attack against the attacker, with advantage. It does not use your reaction.
  effect: advantage
- id: the-chandelier
  title: The Chandelier
  tier: stunt
  timing: own-turn
  when: On your turn
  text: Name something overhead or underfoot, and it is there. Use it to move 40 feet in any direction, and attack with advantage.
  effect: advantage
- id: look-out-below
  title: Look Out Below
  tier: stunt
  timing: in-fight
  when: In a fight
  text: Something heavy comes down on a foe within 60 feet. It takes bludgeoning damage equal to 2d6 + your level, and falls prone.
  effect: 'target: damage 2d6+level; target: condition Prone'
- id: sweaty-palms
  title: Sweaty Palms
  tier: stunt
  timing: other-turn
  when: When a foe attacks with a held weapon
  text: The attack misses, and the weapon lands 15 feet away in a direction that you choose.
- id: seeing-stars
  title: Seeing Stars
  tier: stunt
  timing: own-turn
  when: When you hit a foe that has no legendary actions
  text: It is stunned until your next turn starts.
  effect: 'target: condition Stunned until start'
- id: fistful-of-grit
  title: Fistful of Grit
  tier: stunt
  timing: own-turn
  when: On your turn
  text: A foe within 10 feet is blinded until the end of your next turn. This takes no action.
  effect: 'target: condition Blinded until end'
- id: they-know-your-name
  title: They Know Your Name
  tier: stunt
  timing: announcement
  when: When a foe's turn is announced
  text: Say what it has heard about you. Unless immune, it is frightened of you until the end of your next turn.
  effect: 'target: condition Frightened until end'
- id: too-many-cooks
  title: Too Many Cooks
  tier: stunt
  timing: in-fight
  when: In a fight against three or more
  text: They get in each other's way. Every foe in sight has disadvantage on its next d20 roll.
  effect: 'foes: disadvantage'
- id: just-as-we-rehearsed
  title: Just as We Rehearsed
  tier: stunt
  timing: any
  when: When the party acts on a plan
  text: You and each ally have advantage on your next d20 roll.
  effect: 'allies: advantage'
- id: the-die-wobbles
  title: The Die Wobbles
  tier: stunt
  timing: any
  when: Just after any d20 is rolled in your sight
  text: It is rolled again, and you choose which result stands.
- id: not-while-i-breathe
  title: Not While I Breathe
  tier: stunt
  timing: any
  when: When you fail a saving throw
  text: You succeed. If a success would halve the damage, you take none.
- id: one-more-in-the-well
  title: One More in the Well
  tier: stunt
  timing: any
  when: At any time
  text: Regain one spell slot of 3rd level or lower, or one use of a feature that comes back on a short rest.
- id: overflow
  title: Overflow
  tier: stunt
  timing: own-turn
  when: When you cast a spell with a slot
  text: It takes effect as if cast two levels higher, up to 9th.
- id: slip-of-the-tongue
  title: Slip of the Tongue
  tier: stunt
  timing: other-turn
  when: When a foe that you can see casts a spell of 5th level or lower
  text: It stumbles on a syllable. The spell fails and the action is lost, though the slot is kept.
- id: now-you-see-me
  title: Now You See Me
  tier: stunt
  timing: in-fight
  when: In a fight
  text: 'You are lost in the confusion: invisible until the end of your next turn, or until you attack or cast a spell.'
  effect: condition Invisible until end
- id: chink-in-the-armour
  title: Chink in the Armour
  tier: stunt
  timing: in-fight
  when: When you hit a foe
  text: You open a gap. Until the end of your next turn it has -3 AC and no damage resistances.
  effect: 'target: condition Exposed until end'
- id: back-to-back
  title: Back to Back
  tier: stunt
  timing: in-fight
  when: When an ally is within 5 feet
  text: For three rounds, while you stay adjacent, you both have +2 AC and no attack on either has advantage.
  effect: 'condition Back to back for 3 rounds; target: condition Back to back for 3 rounds'
- id: you-will-pay-for-that
  title: You Will Pay for That
  tier: stunt
  timing: other-turn
  when: When an ally drops to 0 hit points
  text: For two rounds you have advantage on attacks against whoever did it, and resistance to its damage.
  effect: condition Vengeful for 2 rounds; advantage
- id: pick-on-me
  title: Pick on Me
  tier: stunt
  timing: announcement
  when: When a foe's turn is announced
  text: It must spend this turn coming after you if it can. Gain temporary hit points equal to 1d8 + your level.
  effect: temporary 1d8+level
- id: mind-the-edge
  title: Mind the Edge
  tier: stunt
  timing: in-fight
  when: When you hit a Huge or smaller foe
  text: Drive it up to 20 feet straight back, over whatever is in the way. You may follow it.
- id: you-go-low
  title: You Go Low
  tier: stunt
  timing: own-turn
  when: When you hit a foe
  text: One ally makes a weapon or cantrip attack against it at once, adding 1d4 to hit.
  effect: 'target: bonus 1d4'
- id: i-know-a-fellow
  title: I Know a Fellow
  tier: stunt
  timing: out-of-fight
  when: In a settlement
  text: Name an old contact who lives here. They will hide you, introduce you or find something out, once, for nothing.
- id: the-right-uniform
  title: The Right Uniform
  tier: stunt
  timing: out-of-fight
  when: When you need to be let in
  text: You come by clothes and papers for the whole party. They pass any routine check for an hour.
- id: thin-walls
  title: Thin Walls
  tier: stunt
  timing: out-of-fight
  when: When you stop to listen
  text: You overhear a minute of talk. The GM gives you one true and useful fact about what the other side plans.
- id: saw-this-coming
  title: Saw This Coming
  tier: stunt
  timing: any
  when: When a trap or hazard is set off
  text: You had already dealt with it. It does nothing, and you may leave it set for someone else.
- id: fair-winds
  title: Fair Winds
  tier: stunt
  timing: out-of-fight
  when: When you set out on a journey
  text: It takes half the time, nothing troubles you on the way, and you arrive rested.
- id: not-what-i-said
  title: Not What I Said
  tier: stunt
  timing: out-of-fight
  when: When a conversation goes wrong
  text: Take back the last minute of it. That was only what you imagined saying, and you remember the answers.
- id: pass-the-torch
  title: Pass the Torch
  tier: stunt
  timing: any
  when: At any time
  text: Tell an ally why you believe in them. They draw a Drama card, gain a play, and have advantage on their next d20 roll.
  effect: 'target: draw 1; target: plays 1; target: advantage'
- id: grandmothers-remedy
  title: Grandmother's Remedy
  tier: stunt
  timing: out-of-fight
  when: When you spend ten minutes tending someone
  text: End one disease, poison or paralysis on them. They regain hit points equal to 2d6 + your level.
  effect: 'target: cure Poisoned, Paralyzed, Diseased; target: heal 2d6+level'
- id: light-fingered
  title: Light-Fingered
  tier: stunt
  timing: any
  when: When you are within 5 feet of someone
  text: You already have one small thing that they carried but were not holding. They will not miss it for ten minutes.
- id: lights-out
  title: Lights Out
  tier: stunt
  timing: any
  when: At any time
  text: Every nonmagical light within 60 feet goes out, or every lamp and hearth there flares up. You and your allies were ready for it.
- id: talk-villain
  title: Talk, Villain
  tier: stunt
  timing: announcement
  when: When the turn of a foe who can speak is announced
  text: 'Ask one question. It cannot resist gloating: it answers truly, and gives up its movement and bonus action this turn.'
- id: time-stands-still
  title: Time Stands Still
  tier: twist
  timing: in-fight
  when: In a fight
  text: When this turn ends, you take an extra turn.
  effect: extra-turn
- id: your-moment
  title: Your Moment
  tier: twist
  timing: own-turn
  when: On your turn
  text: Say how you make the opening. When your turn ends, an ally takes an extra turn.
  effect: 'target: extra-turn'
- id: reports-of-my-death
  title: Reports of My Death
  tier: twist
  timing: any
  when: When you die, or would
  text: You are only lost from sight. You turn up when the scene ends with 1 hit point, a scar and a story.
- id: too-stubborn-to-fall
  title: Too Stubborn to Fall
  tier: twist
  timing: in-fight
  when: When damage would drop you to 0 hit points
  text: You stay at 1. Until the end of your next turn you cannot go lower, and all your hits are criticals.
  effect: condition Too stubborn until end
- id: the-tide-turns
  title: The Tide Turns
  tier: twist
  timing: in-fight
  when: When half your side is down or at half hit points or fewer
  text: You and each ally regain hit points equal to 2d6 + your level, and have advantage on the next d20 roll.
  effect: 'allies: heal 2d6+level; allies: advantage'
- id: horns-on-the-hill
  title: Horns on the Hill
  tier: twist
  timing: in-fight
  when: From the third round of a fight
  text: 'Help arrives as the next round starts: friends whose challenge ratings total half your level, rounded up. Say who they are.'
- id: not-paid-enough
  title: Not Paid Enough
  tier: twist
  timing: in-fight
  when: When a foe falls
  text: One foe who is not a leader and can reason changes sides for the rest of the fight. You decide what it wants in return.
  effect: 'target: condition Changed sides'
- id: the-heart-goes-out-of-them
  title: The Heart Goes Out of Them
  tier: twist
  timing: in-fight
  when: When the foes' leader falls or flees
  text: Every remaining foe with a challenge rating below half your level surrenders or runs, as you choose.
- id: earlier-that-day
  title: Earlier That Day
  tier: twist
  timing: any
  when: At any time
  text: Play a short flashback of up to an hour's work and 100 gp. Whatever you prepared then is in place now.
- id: we-have-met-before
  title: We Have Met Before
  tier: twist
  timing: any
  when: When a named character first appears
  text: You once did them a good turn. Say what it was. They will grant one request that costs them neither life nor station.
- id: someone-on-the-inside
  title: Someone on the Inside
  tier: twist
  timing: out-of-fight
  when: When you face a guarded place or an organisation
  text: A minor member is secretly yours. They will leave one way open, or bring one thing out.
- id: the-dropped-letter
  title: The Dropped Letter
  tier: twist
  timing: out-of-fight
  when: When you search a foe or their rooms
  text: You find written proof of who is behind this, or of where they will strike next. The GM chooses which.
- id: bring-the-house-down
  title: Bring the House Down
  tier: twist
  timing: in-fight
  when: In a fight
  text: A floor, wall or bridge gives way in a 20-foot square that you can see. Creatures there take 4d6 bludgeoning damage and fall prone, and the way is opened or blocked as you choose.
- id: the-back-way
  title: The Back Way
  tier: twist
  timing: any
  when: When the party is cornered
  text: There is a way out that nobody noticed. All of you, the fallen included, get clear, and pursuit is ten minutes behind.
- id: written-in-the-stars
  title: Written in the Stars
  tier: twist
  timing: any
  when: Before you roll a d20
  text: Do not roll. It is a natural 20.
- id: pride-before-the-fall
  title: Pride Before the Fall
  tier: twist
  timing: other-turn
  when: Before a foe rolls a d20
  text: It is a natural 1, and no legendary resistance or reroll can change the outcome.
- id: the-heavens-open
  title: The Heavens Open
  tier: twist
  timing: any
  when: Out of doors
  text: Within a minute the weather turns to fog, storm, snow or calm, as you choose, and stays so for an hour.
- id: more-than-it-seems
  title: More Than It Seems
  tier: twist
  timing: any
  when: At any time
  text: A plain thing that you carry wakes. Until the session ends it is an uncommon magic item of your choice, attuned to you.
- id: a-dream-of-tomorrow
  title: A Dream of Tomorrow
  tier: twist
  timing: out-of-fight
  when: At the end of a long rest
  text: Ask the GM three yes-or-no questions about what lies ahead. The answers are true.
- id: hear-me-out
  title: Hear Me Out
  tier: twist
  timing: in-fight
  when: In a fight with foes who can reason
  text: Everyone lowers their weapons and hears you out for a minute. If the fight resumes, your side has advantage on its next d20 rolls.
  effect: 'allies: advantage'
- id: thieves-fall-out
  title: Thieves Fall Out
  tier: twist
  timing: any
  when: When you face two or more foes who can reason
  text: Name the grudge between two of them. They spend their next turns, or the next minute, on each other and not on you.
- id: the-real-one-is-here
  title: The Real One Is Here
  tier: twist
  timing: any
  when: When something that you carried is stolen, seized or destroyed
  text: That was a copy. Say where you hid the real one.
- id: the-song-got-here-first
  title: The Song Got Here First
  tier: twist
  timing: out-of-fight
  when: When you arrive in a settlement
  text: They are singing about your deeds. The party has free lodging, and whoever rules here will see you today.
- id: beyond-your-years
  title: Beyond Your Years
  tier: twist
  timing: own-turn
  when: On your turn
  text: Use once, at no cost, a feature or spell that your class would give you within the next two levels.
- id: stay-of-execution
  title: Stay of Execution
  tier: twist
  timing: any
  when: When time is about to run out
  text: The ritual falters, the rope holds or the ship is late. You have three more rounds in a fight, or an hour outside one.
- id: with-their-last-breath
  title: With Their Last Breath
  tier: twist
  timing: any
  when: When someone other than a player character dies in your sight
  text: 'You choose: they cling to life after all, or they first answer one question of yours fully and truly.'
