// Every change carries a key that only this origin can read. A cookie alone would also reach the host's other ports.
const NAME = `sayso-key:${new URL(".", location.href).pathname}`;

export const keepKey = (key) => localStorage.setItem(NAME, key);

export const post = (address, fields) =>
  fetch(address, {
    method: "POST",
    headers: { "X-Sayso-Key": localStorage.getItem(NAME) ?? "none" },
    body: new URLSearchParams(fields),
  });
