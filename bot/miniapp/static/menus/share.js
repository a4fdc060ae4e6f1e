// Sending an invitation or a result to a chat of the player's choice.
import { matchPath, send } from "../api.js";
import { askWriteAccess, listen, post, supports } from "../bridge.js";
import { Icon, useToast } from "../controls.js";
import { classes, html, useEffect, useRef, useState } from "../ui.js";
import { reasonOf, t } from "../words.js";

const PREPARED_SINCE = [8, 0];

export function openLink(link) {
  const { pathname, search } = new URL(link);
  if (!post("web_app_open_tg_link", { path_full: pathname + search }, [6, 1])) open(link);
}

export function ShareButton({ matchKey, kind }) {
  const [toast, say] = useToast();
  const [busy, setBusy] = useState(false);
  const fallback = useRef();
  useEffect(() => listen("prepared_message_failed", ({ error }) => {
    if (fallback.current && error !== "USER_DECLINED") openLink(fallback.current);
  }), []);

  async function share() {
    setBusy(true);
    try {
      // Whoever answers it is announced in private chat.
      await askWriteAccess();
      const { id, link } = await send(matchPath(matchKey, "/share"), { prepared: supports(PREPARED_SINCE) });
      fallback.current = link;
      if (!(id && post("web_app_send_prepared_message", { id }, PREPARED_SINCE))) openLink(link);
    } catch (error) {
      say(reasonOf(error));
    }
    setBusy(false);
  }

  return html`
    <button class=${classes("button", kind)} disabled=${busy} onClick=${share}>
      <${Icon} name="share" />${t("share")}
    </button>
    ${toast}`;
}
