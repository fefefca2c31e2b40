import { keepKey, post } from "./post.js";

async function signIn() {
  const code = location.hash.slice(1);
  if (!code || !location.pathname.endsWith("/sign-in")) return;
  history.replaceState(null, "", "sign-in");
  const answer = await post("sign-in", { code })
    .then((response) => response.json())
    .catch(() => ({ error: "The gateway did not answer. Open the link again." }));
  if (answer.key) {
    keepKey(answer.key);
    location.replace("./");
  } else {
    Object.assign(document.getElementById("refusal"), { textContent: answer.error, hidden: false });
  }
}

addEventListener("hashchange", signIn);
signIn();
