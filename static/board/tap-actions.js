/** What a second tap does with the unit that the first picked. A stray one must not change the game. */
/** @import { Action, Scene, Token } from "../types.js" */
/** @import { Session } from "../session.js" */

const MOST_DAMAGE_OFFERED = 12;

/**
 * Acts at once between turns. In the middle of one it asks first.
 * @param {Session} session
 * @param {string} label
 * @param {() => unknown} act
 */
export function unlessARuling(session, label, act) {
  if (!session.scene?.timeline.is_under_way) return act();
  session.notify({ text: "A change now overrules the enemies’ turn.", offers: [{ label, accept: act }] });
}

/**
 * People tap an enemy to read about it, and then tap elsewhere to be done, so that tap asks first.
 * @param {Session} session
 * @param {Token} token
 * @param {string} hex
 * @param {boolean} isInReach
 */
export function tapToMove(session, { id, label, side }, hex, isInReach) {
  const move = () => session.run("move", [id, hex]);
  if (side === "player") return unlessARuling(session, `Move ${label} to ${hex}`, move);
  session.notify({
    text: isInReach ? `Is ${label} on ${hex} on your table?` : `${hex} is beyond the reach of ${label}.`,
    offers: [{ label: isInReach ? "Move it there" : "Move it anyway", accept: move }],
  });
}

/**
 * Where the table rolls the players' attacks itself, it is asked for the damage.
 * @param {Session} session
 * @param {Token} hero
 * @param {Token} enemy
 * @param {Action | undefined} attack
 */
export function tapToAttack(session, hero, enemy, attack) {
  if (attack)
    return unlessARuling(session, attack.label, () => session.run(attack.procedure, attack.arguments));
  session.select(enemy.id);
  const { ruleset, timeline, result } = /** @type {Scene} */ (session.scene);
  if (timeline.is_under_way || timeline.is_looking_back || result) return;
  // It had no button, so the rules refuse it, and say why.
  if (ruleset.works_out_attacks) return session.run("attack", [hero.id, enemy.id]);
  if (ruleset.asks_for_attacks) {
    const accept = () => session.run("ask-attack", [hero.id, enemy.id]);
    const offers = [{ label: "Attack", accept }];
    return session.notify({
      text: `It is no character’s turn. Does ${hero.label} attack ${enemy.label}?`,
      offers,
    });
  }
  const amounts = Array.from({ length: Math.min(enemy.hp, MOST_DAMAGE_OFFERED) }, (_, less) => `${less + 1}`);
  session.notify({
    text: `How much damage does ${hero.label} do to ${enemy.label}?`,
    offers: amounts.map((label) => ({ label, accept: () => session.run("wound", [enemy.id, label]) })),
  });
}
