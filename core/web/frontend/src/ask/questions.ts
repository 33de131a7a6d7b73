import { signal } from "@preact/signals";
import { api, errorMessage, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { folder } from "../state/book";
import { Remote } from "../state/remote";
import { readStored, writeStored } from "../state/storage";
import { storySaved } from "../story/story";
import { saveDraft } from "../write/currentChapter";

type Asked = Omit<Schemas["QuestionRequest"], "agreed">;

export const questionLog = new Remote(() => unwrap(api.GET("/api/v1/questions")));
/** The question that this tab has sent, until its answer is on show. */
export const sent = signal<string | null>(null);
/** The estimate of a costly question, until the author agrees to it. */
export const estimate = signal<Schemas["RunEstimate"] | null>(null);
export const failure = signal<string | null>(null);

const consentKey = () => `asking-agreed:${folder.value}`;
const today = () => new Date().toDateString();

/** Has costly questions about this book go ahead for the rest of the day. */
export const agreeForToday = () => writeStored(consentKey(), today());

/** Asks about the book as it is on the page, which is saved first. */
export async function ask(asked: Asked) {
  sent.value = asked.question;
  estimate.value = failure.value = null;
  try {
    await saveDraft();
    await storySaved();
    const body = { ...asked, agreed: readStored(consentKey()) === today() };
    const outcome = await unwrap(api.POST("/api/v1/questions", { body }));
    estimate.value = outcome.estimate;
    await questionLog.reload();
  } catch (error) {
    failure.value = errorMessage(error);
  } finally {
    sent.value = null;
  }
}
