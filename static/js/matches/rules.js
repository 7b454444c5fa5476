// A match's rules in a few lines, for somebody who has never played.

export function rulesOf(game) {
  const goal = { icon: "chart", title: gettext("Win the most land"), text: gettext("The team with the most land at the end wins.") };
  const care = {
    icon: "phone",
    title: gettext("Keep the screen on"),
    text: gettext("A locked phone stops playing. Stay on the field, out of the red areas, and look where you are going."),
  };
  const moves = {
    hexes: [
      { icon: "hexes", title: gettext("Run out, and come back"), text: gettext("Outside your land you leave a trail. Come back, and you take all that it encloses, rivals' land too.") },
      { icon: "cut", title: gettext("Cut, or be cut"), text: gettext("A rival who steps on your trail destroys it, and you can do the same to theirs.") },
    ],
    triangles: [
      { icon: "triangles", title: gettext("Set three points"), text: gettext("P1 goes on your own land, P2 and P3 further out. Return to P1 and close: the triangle is yours.") },
      { icon: "warning", title: gettext("Go round your rivals"), text: gettext("A triangle may not touch, cross or enclose their land.") },
      { icon: "cut", title: gettext("Cut, or be cut"), text: gettext("An edge across a rival's dashed draft sends them back a point or two. They can do the same to you.") },
    ],
  };
  return [goal, ...moves[game], care];
}
