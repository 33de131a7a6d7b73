import createClient from "openapi-fetch";
import type { paths } from "../../generated/api";

/** Typed by the server's own OpenAPI description, which `scripts/lint` turns into `generated/api.ts`. */
export const api = createClient<paths>();

class Refusal extends Error {
  /** `status` is 0 if the server could not be reached. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const isConflict = (error: unknown) => error instanceof Refusal && error.status === 409;
export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The body of a good answer. Any other is thrown, with the server's explanation. */
export async function answer<T>(request: Promise<{ data?: T; error?: { detail: string }; response: Response }>) {
  const { data, error, response } = await request.catch(() => {
    throw new Refusal("SAGA is not answering. Is `saga serve` still running?", 0);
  });
  if (!response.ok) {
    throw new Refusal(error?.detail ?? "SAGA met a fault. The terminal of `saga serve` says more.", response.status);
  }
  return data as T;
}

const UPLOAD_MEGABYTES = 50;

/** The options that send a file as the whole body of a request. */
export function upload(file: File) {
  if (file.size > UPLOAD_MEGABYTES * 1024 ** 2) {
    throw new Refusal(`${file.name} is larger than the limit of ${UPLOAD_MEGABYTES} MB.`, 413);
  }
  return { body: file.name, bodySerializer: () => file, headers: { "Content-Type": "application/octet-stream" } };
}
