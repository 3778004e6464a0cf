// Starts the page in whichever way it is being hosted.

import "./activity/current.js";
import { App } from "./app.js";
import { Builder } from "./builder/builder.js";
import { offerContents } from "./builder/contents.js";
import { activity } from "./course.js";
import { find, findAll } from "./dom.js";
import { HandIn } from "./handins/learner.js";
import { HandIns } from "./handins/teacher.js";
import { currentLink, onLinkChange } from "./host/address.js";
import { askHostToFit, framed, tellHost, watchVisibility } from "./host/frame.js";
import { browserStore, Progress } from "./host/progress.js";
import { scormStore } from "./host/scorm.js";
import { readTab } from "./host/storage.js";
import { offerToClear } from "./ui/clear.js";
import { showNotice } from "./ui/status.js";
import { explainTerms } from "./ui/terms.js";

const SAVE_PLACE_AFTER = 1500;
const root = document.documentElement;
const embedded = root.classList.contains("embed");

const app = new App({ alone: embedded });
const progress = new Progress(activity.scorm ? scormStore((problem) => showNotice(problem, "lms")) : browserStore);

new HandIn(app, progress);
new HandIns(app);
offerContents();

app.on("passed", (challenge) => {
  progress.pass(challenge);
  tellHost({ subject: "how-machines-learn.challengePassed", version: 1, lab: app.lab, challenge });
});

if (activity.scorm) {
  let timer = 0;
  app.on("moved", (link) => {
    const sameLab = link.split("&")[0] === progress.link.split("&")[0];
    progress.link = link;
    clearTimeout(timer);
    if (sameLab) timer = window.setTimeout(() => progress.save(), SAVE_PLACE_AFTER);
    else progress.save();
  });
  // Capturing puts this before the bridge's own listener, which ends the session.
  addEventListener("pagehide", () => progress.save(), true);
  find("#clear-progress").hidden = true;
} else offerToClear();

/** @type {Builder | undefined} */
let builder;
app.on("page", (page) => page === "teachers" && (builder ??= new Builder(app)));

explainTerms();
app.follow(currentLink() || progress.link);
// A tab's loss was worked out by the build, so it is wrong for a lab that a teacher or a reload has started elsewhere.
const startedElsewhere = [
  ...findAll(".activity [data-preview]").map(({ dataset }) => dataset.lab),
  ...Object.keys(readTab()).map((name) => name.split(" ")[0]),
];
for (const lab of embedded ? [] : app.labs) if (startedElsewhere.includes(lab)) app.send({ do: "look", lab });
onLinkChange((link) => app.follow(link));

if (embedded && framed) {
  const wake = () => app.python.started || app.start();
  askHostToFit();
  watchVisibility((seen) => {
    app.player.setSeen(seen);
    if (seen) wake();
  });
  for (const touch of ["pointerdown", "focusin", "click"]) addEventListener(touch, wake);
} else {
  if (framed) watchVisibility((seen) => app.player.setSeen(seen));
  app.start();
}

// Keeping the site for offline use waits until Python is ready, so that the two do not share the connection.
if (!framed && !activity.scorm && !activity.singleFile) {
  const keep = async () => navigator.serviceWorker.register("offline.js");
  app.addEventListener("reply", () => keep().catch(() => {}), { once: true });
}
