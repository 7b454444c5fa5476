// The plan that the map page shows. The browser keeps it, so that it needs no connection on the way.

const keyOf = ({ world, username }) => `jintori:${world.slug}:${username}:plan`;

export const followed = (page) => JSON.parse(localStorage.getItem(keyOf(page)));

export function setFollowed(page, plan) {
  if (plan) localStorage.setItem(keyOf(page), JSON.stringify(plan));
  else localStorage.removeItem(keyOf(page));
}
