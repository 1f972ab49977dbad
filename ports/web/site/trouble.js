// What went wrong outside the program, such as a file that could not be fetched.

const box = document.getElementById("trouble");
box.querySelector("button").onclick = clearTrouble;

export function showTrouble(message) {
  box.hidden = false;
  box.querySelector("p").textContent = message;
}

export function clearTrouble() {
  box.hidden = true;
}
