import { useEffect, useRef, useState } from "preact/hooks";
import { act } from "../engine/client";
import { say, word } from "../state/language";
import { Button } from "../ui/Button";
import { Toggle } from "../ui/fields";
import { Panel } from "../ui/Panel";
import type { SavingView, ShrinkingView } from "../wasm/eggog";
import { sought } from "./listing";

/** The search for spare steps. Each saving waits to be accepted or left. */
export function Shrink({ view }: { view: ShrinkingView | undefined }) {
  const [keepSetup, setKeepSetup] = useState(false);
  const offer = view?.offer;
  const step = offer?.step;
  const isUnderWay = view?.isWorking === true || offer !== undefined;
  useEffect(() => {
    sought.value = step === undefined ? undefined : { step, span: undefined };
  }, [step]);
  const status = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (isUnderWay) status.current?.scrollIntoView({ block: "nearest" });
  }, [isUnderWay]);
  return (
    <Panel title={say("Spare steps", "Лишние шаги")} class="shrink">
      <div class="bar">
        <Button
          label={
            isUnderWay ? say("End the search", "Закончить поиск") : say("Shorten", "Сократить")
          }
          onClick={() => (isUnderWay ? act("stopShrinking") : act("shrink", keepSetup))}
        />
        <Toggle
          label={say("Keep the set-up", "Не менять подготовку")}
          checked={keepSetup}
          onChange={setKeepSetup}
        />
      </div>
      {view && (
        <>
          <div class="bar">
            <Button
              look="primary"
              label={word("accept")}
              disabled={!offer}
              onClick={() => act("acceptSaving")}
            />
            <Button
              label={say("Leave", "Оставить как есть")}
              disabled={!offer}
              onClick={() => act("leaveSaving")}
            />
            <Button
              icon="eye"
              label={say("Show", "Показать")}
              disabled={!offer}
              onClick={() => (sought.value = { step: step ?? 0, span: offer?.span })}
            />
          </div>
          <p ref={status} class="offer" role="status" aria-busy={view.isWorking}>
            {offer && <Saving saving={offer} />}
            {offer?.price !== undefined && <span class="price"> {offer.price}</span>}
            {view.isWorking && say("Searching…", "Ищу…")}
            {!isUnderWay && say("Nothing more was found.", "Больше ничего не найдено.")}
          </p>
          {view.accepted.length > 0 && <h3>{say("Accepted so far", "Уже принято")}</h3>}
          <ul>
            {view.accepted.map((saving, index) => (
              <li key={index}>
                <Saving saving={saving} />
              </li>
            ))}
            {view.notes.map((note) => (
              <li key={note} class="muted">
                {note}
              </li>
            ))}
          </ul>
        </>
      )}
    </Panel>
  );
}

function Saving({ saving: { saved, reason } }: { saving: SavingView }) {
  return (
    <>
      <span class="tag yes">−{saved}</span> {reason}
    </>
  );
}
