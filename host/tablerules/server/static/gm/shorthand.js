/** Reading a line such as `6 goblin +2 hp 7 hidden` as the arguments of `add`. */

/** @import { Args, Schemas } from "../../shared/protocol.js" */

const SIGNED_STAT = "initiative_mod";
/** @type {Map<string, Args>} */
const FLAGS = new Map([
  ["hidden", { hidden: true }],
  ["ambush", { hidden: true, reveal: true }],
  ["event", { event: true }],
  ["party", { side: "party" }],
  ["ally", { side: "party", pc: false }],
]);
const TAKES_WORDS = new Map([
  ["as", "alias"],
  ["group", "group"],
  ["side", "side"],
]);

/**
 * Throws an Error that says what was not understood. Keywords are in lower case, so `Hidden Blade`
 * is a name, as is anything in quotes.
 * @param {string} line
 * @param {Schemas} stats The schemas of the table's stats.
 * @param {Set<unknown>} groups The groups that exist, which an unnamed one must not join.
 */
export function readShorthand(line, stats, groups) {
  /** @type {string[]} */
  const words = plainly(line).match(/"[^"]*"|\S+/g) ?? [];
  const statNamed = (/** @type {string} */ word) =>
    Object.keys(stats).find((name) => name === word || name.toUpperCase() === word);
  const isKeyword = (/** @type {string} */ word) =>
    FLAGS.has(word) || TAKES_WORDS.has(word) || statNamed(word) || /^[+-]\d+$/.test(word);
  const phrase = (least = 0) => {
    const end = words.findIndex((word, index) => index >= least && isKeyword(word));
    const taken = words.splice(0, end < 0 ? words.length : end);
    return taken.join(" ").replaceAll('"', "");
  };

  /** @type {Args} */
  const entry = { stats: {} };
  // Read as part of the name, the `hidden` of `2 hidden goblin` would give an ambush away.
  const takeFlags = () => {
    const after = words.findIndex((word) => !FLAGS.has(word));
    if (after < 0 || isKeyword(words[after])) return;
    for (const flag of words.splice(0, after)) Object.assign(entry, FLAGS.get(flag));
  };
  takeFlags();
  if (/^\d+x?$/.test(words[0] ?? "")) entry.number = Number.parseInt(`${words.shift()}`, 10);
  takeFlags();
  entry.name = phrase(1).replace(/^./u, (first) => first.toUpperCase());
  if (!entry.name) throw new Error("Give a name.");
  for (let word = words.shift(); word; word = words.shift()) {
    const [stat, field] = [statNamed(word), TAKES_WORDS.get(word)];
    if (FLAGS.has(word)) Object.assign(entry, FLAGS.get(word));
    else if (field === "group") entry.group = phrase() || freshGroup(entry.name, groups);
    else if (field) entry[field] = needed(phrase(1), word);
    else if (stat && stats[stat].type === "boolean") entry.stats[stat] = true;
    else if (stat && stats[stat].type === "string") entry.stats[stat] = needed(phrase(1), word);
    else if (stat) entry.stats[stat] = needed(words.shift(), word);
    else if (isKeyword(word)) entry.stats[SIGNED_STAT] = word;
    else {
      const known = [...Object.keys(stats), ...FLAGS.keys(), ...TAKES_WORDS.keys()];
      throw new Error(`“${word}” is not one of: ${known.join(", ")}.`);
    }
  }
  return entry;
}

/**
 * Say in words what `add` would be given.
 * @param {Args} entry
 */
export function describe({ name, number, side, pc, group, hidden, reveal, alias, event, stats }) {
  const given = Object.entries(stats ?? {}).map(([stat, value]) => {
    const text =
      typeof value === "object"
        ? Object.entries(value ?? {})
            .flat()
            .join(" ")
        : value;
    return `${stat.replaceAll("_", " ")} ${value === true ? "" : text}`.trim();
  });
  const traits = [
    side === "party" && pc === false ? "ally" : side !== "foes" && side,
    event && "event",
    group && `in ${group}`,
    hidden && (reveal ? "hidden until their turn" : "hidden"),
    alias && `seen as ${alias}`,
  ];
  return {
    title: number > 1 ? `${number} × ${name}` : name,
    details: [...traits, ...given].filter(Boolean).join(" · "),
  };
}

/**
 * Undo what keyboards and haste do to a line: curly quotes, `–2`, and `goblin+2`.
 * @param {string} line
 */
function plainly(line) {
  return line
    .replace(/[“”]/g, '"')
    .replace(/(?<=\s)[−–—](?=\d)/g, "-")
    .replace(/^([^"]*?\p{L})(?=\+\d+(\s|$))/u, "$1 ");
}

/**
 * @param {string | undefined} value
 * @param {string} keyword
 */
function needed(value, keyword) {
  if (!value) throw new Error(`Something must follow “${keyword}”.`);
  return value;
}

/**
 * @param {string} name
 * @param {Set<unknown>} groups
 */
function freshGroup(name, groups) {
  let group = `${name} group`;
  for (let n = 2; groups.has(group); n++) group = `${name} group ${n}`;
  return group;
}
