import { api, unwrap } from "../api/client";
import { tryChange } from "../state/toasts";

export const approveFact = (id: string) =>
  tryChange(() => unwrap(api.POST("/api/v1/entities/facts/approve", { body: { id } })));

export const removeFact = (id: string) =>
  tryChange(() => unwrap(api.POST("/api/v1/entities/facts/remove", { body: { id } })));
