// Asks for a play-test of the rules in the address, `#token=TOKEN&rules=JSON`, and shows it.

function request() {
  const given = new URLSearchParams(location.hash.slice(1));
  try {
    return new Request("api/v1/odds", {
      method: "POST",
      headers: { Authorization: `Bearer ${given.get("token")}` },
      body: JSON.stringify({ rules: JSON.parse(given.get("rules") ?? "") }),
    });
  } catch {
    throw new Error("This link is not whole. Press “Try these rules” on the rules page again.");
  }
}

async function playTest() {
  const reply = await fetch(request())
    .then((response) => response.json())
    .catch(() => {
      throw new Error("The table could not be reached. Reload this page when it is running.");
    });
  if (!reply.ok) throw new Error(reply.error.message);
  return reply.html;
}

addEventListener("hashchange", () => location.reload());
try {
  // The server has escaped every name in it.
  document.querySelector("main").innerHTML = await playTest();
} catch (error) {
  document.querySelector("h1").textContent = "These rules could not be tried";
  document.querySelector("[role=status]").remove();
  document.querySelector("[role=alert]").textContent = error.message;
}
