// The program's home folder, with its progress and settings, is kept in localStorage.
import { showTrouble } from "./trouble.js";

const HOME = "/home/web_user/", PREFIX = "upsweep:";

export function keepHome(files) {
  let hasWarned = false;
  function attempt(action) {
    try {
      action();
    } catch (error) {
      if (!hasWarned)
        showTrouble("This browser is not keeping your progress. Before you leave, save it from the list of lessons.");
      hasWarned = true;
    }
  }

  function restore(key, text) {
    if (!key?.startsWith(PREFIX) || text === null) return;
    const path = HOME + key.slice(PREFIX.length);
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, text);
  }
  const restoreAll = () =>
    attempt(() => Object.entries(localStorage).forEach(([key, text]) => restore(key, text)));
  restoreAll();
  addEventListener("pageshow", restoreAll);
  // The program merges the file into its own records before each save, so no tab undoes another.
  addEventListener("storage", (event) => restore(event.key, event.newValue));

  // The program writes under a temporary name, and then renames. All that it keeps is text.
  const rename = files.rename;
  files.rename = (from, to) => {
    rename(from, to);
    if (!to.startsWith(HOME) || to.startsWith(`${HOME}.cache/`)) return;
    attempt(() => {
      localStorage.removeItem(PREFIX + from.slice(HOME.length));
      localStorage.setItem(PREFIX + to.slice(HOME.length), files.readFile(to, { encoding: "utf8" }));
    });
  };
}
